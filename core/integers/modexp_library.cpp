#include "core/integers/modexp_library.hpp"

#include "core/support/openssl.hpp"

namespace gpucrypt {
namespace {

using openssl::check;
using Words = std::span<const mp_limb_t>;

static_assert(std::endian::native == std::endian::little, "limbs are read as GMP's words and as bytes");

/// Finds an item's operands, as whole quads with leading zeros.
class ModexpRoutine : public ItemRoutine {
 public:
  explicit ModexpRoutine(const ModexpProblem& problem)
      : layout_(problem.layout()),
        shared_{words_of(problem.shared().base), words_of(problem.shared().exponent),
                words_of(problem.shared().modulus)} {}

  Status run(ByteView input, ByteSpan output) final {
    const auto find = [&](int start, int limbs, const SecretVector<mp_limb_t>& shared) {
      const auto* own = reinterpret_cast<const mp_limb_t*>(input.data() + kLimbBytes * start);
      return limbs != 0 ? Words(own, kLimbBytes * limbs / sizeof(mp_limb_t)) : Words(shared);
    };
    raise({find(layout_.base_start(), layout_.base_limbs, shared_.base),
           find(0, layout_.exponent_limbs, shared_.exponent),
           find(layout_.modulus_start(), layout_.modulus_limbs, shared_.modulus)},
          output);
    return Status::ok;
  }

 protected:
  virtual void raise(const ForModexp<Words>& operands, ByteSpan output) = 0;

 private:
  static SecretVector<mp_limb_t> words_of(const std::optional<Integer>& value) {
    if (!value) return {};
    SecretVector<mp_limb_t> words(mpz_size(value->get_mpz_t()) + 1);
    for (std::size_t i = 0; i < words.size(); ++i) words[i] = mpz_getlimbn(value->get_mpz_t(), i);
    return words;
  }

  ModexpLayout layout_;
  ForModexp<SecretVector<mp_limb_t>> shared_;
};

class OddRoutine final : public ModexpRoutine {
 public:
  explicit OddRoutine(const ModexpProblem& problem)
      : ModexpRoutine(problem), own_modulus_(problem.shape().own.modulus) {}

 private:
  void raise(const ForModexp<Words>& operands, ByteSpan output) override {
    openssl::read_little_endian(bytes_of(operands.base), base_.get());
    openssl::read_little_endian(bytes_of(operands.exponent), exponent_.get());
    if (own_modulus_ || BN_is_zero(modulus_.get()) != 0) {
      openssl::read_little_endian(bytes_of(operands.modulus), modulus_.get());
      check(BN_MONT_CTX_set(montgomery_.get(), modulus_.get(), context_.get()), "prepare a modulus");
    }
    check(BN_mod_exp_mont_consttime(power_.get(), base_.get(), exponent_.get(), modulus_.get(),
                                    context_.get(), montgomery_.get()),
          "exponentiate");
    openssl::write_little_endian(power_.get(), output);
  }

  bool own_modulus_;
  openssl::Bignum base_ = openssl::new_bignum();
  openssl::Bignum exponent_ = openssl::new_bignum();
  openssl::Bignum modulus_ = openssl::new_bignum();
  openssl::Bignum power_ = openssl::new_bignum();
  openssl::BignumContext context_ = openssl::new_context();
  openssl::MontgomeryContext montgomery_{check(BN_MONT_CTX_new(), "allocate numbers")};
};

/// Neither library has a constant-time power for an even modulus, so this one takes a fixed window over
/// GMP's constant-time products, remainders and table reads.
class SilentRoutine final : public ModexpRoutine {
 public:
  explicit SilentRoutine(const ModexpProblem& problem)
      : ModexpRoutine(problem), digits_(divide_up(problem.shape().bits.exponent, kWindow)) {}

 private:
  static constexpr int kWindow = 4;
  static constexpr int kEntries = 1 << kWindow;

  void raise(const ForModexp<Words>& operands, ByteSpan output) override {
    modulus_ = operands.modulus;
    while (modulus_.back() == 0) modulus_ = modulus_.first(modulus_.size() - 1);
    const mp_size_t n = std::ssize(modulus_);
    table_.resize((kEntries + 2) * n);
    const auto entry = [&](int index) { return &table_[index * n]; };
    mp_limb_t* const power = entry(kEntries);
    mp_limb_t* const factor = entry(kEntries + 1);

    const mp_limb_t one = 1;
    reduce(entry(0), {&one, 1});
    reduce(entry(1), operands.base);
    for (int i = 2; i < kEntries; ++i) multiply(entry(i), entry(i - 1), entry(1));
    std::copy_n(entry(0), n, power);
    for (int bit = (digits_ - 1) * kWindow; bit >= 0; bit -= kWindow) {
      for (int i = 0; i < kWindow; ++i) multiply(power, power, power);
      const mp_limb_t digit = operands.exponent[bit / GMP_NUMB_BITS] >> bit % GMP_NUMB_BITS & (kEntries - 1);
      mpn_sec_tabselect(factor, entry(0), n, kEntries, static_cast<mp_size_t>(digit));
      multiply(power, power, factor);
    }
    std::memcpy(output.data(), power, modulus_.size_bytes());
  }

  void multiply(mp_limb_t* result, const mp_limb_t* a, const mp_limb_t* b) {
    const mp_size_t n = std::ssize(modulus_);
    wide_.resize(2 * n);
    if (a == b) {
      mpn_sec_sqr(wide_.data(), a, n, scratch(mpn_sec_sqr_itch(n)));
    } else {
      mpn_sec_mul(wide_.data(), a, n, b, n, scratch(mpn_sec_mul_itch(n, n)));
    }
    reduce_wide(result);
  }

  void reduce(mp_limb_t* result, Words number) {
    wide_.assign(std::max(number.size(), modulus_.size()), 0);
    std::ranges::copy(number, wide_.begin());
    reduce_wide(result);
  }

  void reduce_wide(mp_limb_t* result) {
    const mp_size_t size = std::ssize(wide_);
    const mp_size_t n = std::ssize(modulus_);
    mpn_sec_div_r(wide_.data(), size, modulus_.data(), n, scratch(mpn_sec_div_r_itch(size, n)));
    std::copy_n(wide_.data(), n, result);
  }

  mp_limb_t* scratch(mp_size_t words) {
    scratch_.resize(words);
    return scratch_.data();
  }

  int digits_;
  Words modulus_;
  SecretVector<mp_limb_t> table_;  ///< And after it, the power and its next factor.
  SecretVector<mp_limb_t> wide_;
  SecretVector<mp_limb_t> scratch_;
};

class VartimeRoutine final : public ModexpRoutine {
 public:
  using ModexpRoutine::ModexpRoutine;

 private:
  void raise(const ForModexp<Words>& operands, ByteSpan output) override {
    mpz_t views[3];
    const auto view = [&](int i, Words words) {
      return mpz_roinit_n(views[i], words.data(), std::ssize(words));
    };
    mpz_powm(power_.get_mpz_t(), view(0, operands.base), view(1, operands.exponent),
             view(2, operands.modulus));
    to_limbs(power_, as_limbs(output));
  }

  Integer power_;
};

}  // namespace

std::unique_ptr<Routine> make_odd_modexp_routine(const ModexpProblem& problem) {
  return std::make_unique<OddRoutine>(problem);
}

std::unique_ptr<Routine> make_silent_modexp_routine(const ModexpProblem& problem) {
  return std::make_unique<SilentRoutine>(problem);
}

std::unique_ptr<Routine> make_modexp_routine_vartime(const ModexpProblem& problem) {
  return std::make_unique<VartimeRoutine>(problem);
}

}  // namespace gpucrypt
