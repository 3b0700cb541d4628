#include "core/families/integers/bigint_library.hpp"

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {
namespace {

class BigintRoutine final : public ItemRoutine {
 public:
  explicit BigintRoutine(const BigintLayout& layout) : layout_(layout) {}

  Status run(ByteView input, ByteSpan output) override {
    const BigintLayout::Operands in = layout_.operands(input.data());
    read(in.a, a_);
    read(in.b, b_);
    read(in.modulus, modulus_);
    if (!evaluate()) return kNotInvertible;

    if (layout_.has_modulus()) mpz_mod(result_.get_mpz_t(), result_.get_mpz_t(), modulus_.get_mpz_t());
    if (layout_.has_sign()) extra_ = result_ < 0 ? 1 : 0;
    write(result_, output);
    write(extra_, output.subspan(kLimbBytes * layout_.result_limbs()));
    return Status::ok;
  }

 private:
  static void read(const Stored& limbs, Integer& value) {
    const std::size_t words = kLimbBytes * limbs.size / sizeof(mp_limb_t);
    mpz_import(value.get_mpz_t(), words, -1, sizeof(mp_limb_t), -1, 0, limbs.limbs);
  }

  /// Writes the magnitude.
  static void write(const Integer& value, ByteSpan zeros) {
    if (value != 0) mpz_export(zeros.data(), nullptr, -1, sizeof(mp_limb_t), -1, 0, value.get_mpz_t());
  }

  /// Leaves a modular result unreduced. False if there is no inverse.
  bool evaluate() {
    using enum BigintOp;
    switch (layout_.op) {
      case add:
      case modadd: result_ = a_ + b_; break;
      case sub:
      case modsub: result_ = a_ - b_; break;
      case mul:
      case modmul: result_ = a_ * b_; break;
      case divmod:
        mpz_tdiv_qr(result_.get_mpz_t(), extra_.get_mpz_t(), a_.get_mpz_t(), b_.get_mpz_t());
        break;
      case cmp: result_ = std::clamp(::cmp(a_, b_), -1, 1); break;
      case modinv: return mpz_invert(result_.get_mpz_t(), a_.get_mpz_t(), modulus_.get_mpz_t()) != 0;
      case montmul: result_ = a_ * b_ * inverse_of_radix(); break;
    }
    return true;
  }

  const Integer& inverse_of_radix() {
    if (inverted_for_ != modulus_) {
      inverse_of_radix_ = inverse(power_of_two(round_up(bit_length(modulus_), kLimbBits)), modulus_);
      inverted_for_ = modulus_;
    }
    return inverse_of_radix_;
  }

  BigintLayout layout_;
  Integer a_, b_, modulus_, result_, extra_;
  Integer inverted_for_, inverse_of_radix_;
};

}  // namespace

std::unique_ptr<Routine> make_bigint_routine(const BigintProblem& problem) {
  return std::make_unique<BigintRoutine>(problem.layout());
}

}  // namespace gpucrypt
