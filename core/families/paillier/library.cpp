#include "core/families/paillier/library.hpp"

#include <deque>

#include "core/families/integers/odd_power.hpp"
#include "kernels/paillier/stages.hpp"

namespace gpucrypt {
namespace {

using Words = SecretVector<mp_limb_t>;
using WordView = std::span<const mp_limb_t>;

WordView as_words(ByteView bytes) {
  return {reinterpret_cast<const mp_limb_t*>(bytes.data()), bytes.size() / sizeof(mp_limb_t)};
}

/// Without a leading zero word.
Words words_of(const Integer& value) {
  const mp_limb_t* const first = mpz_limbs_read(value.get_mpz_t());
  return {first, first + mpz_size(value.get_mpz_t())};
}

Words product(WordView a, WordView b) {
  if (a.size() < b.size()) std::swap(a, b);
  Words result(a.size() + b.size());
  Words scratch(mpn_sec_mul_itch(std::ssize(a), std::ssize(b)));
  mpn_sec_mul(result.data(), a.data(), std::ssize(a), b.data(), std::ssize(b), scratch.data());
  return result;
}

/// Returns the quotient, and leaves the remainder in `number`. Needs a divisor without a leading zero word.
Words divide(Words& number, WordView divisor) {
  number.resize(std::max(number.size(), divisor.size()) + 1, 0);
  Words quotient(number.size() - divisor.size());
  Words scratch(mpn_sec_div_qr_itch(std::ssize(number), std::ssize(divisor)));
  mpn_sec_div_qr(quotient.data(), number.data(), std::ssize(number), divisor.data(), std::ssize(divisor),
                 scratch.data());
  number.resize(divisor.size());
  return quotient;
}

/// 1 + a b
Words product_plus_one(WordView a, WordView b) {
  Words result = product(a, b);
  Words scratch(mpn_sec_add_1_itch(std::ssize(result)));
  mpn_sec_add_1(result.data(), result.data(), std::ssize(result), 1, scratch.data());
  return result;
}

/// `sum` has one word more than `term`.
void add_to(Words& sum, const Words& term) {
  sum.back() += mpn_add_n(sum.data(), sum.data(), term.data(), std::ssize(term));
}

Words product_modulo(WordView a, WordView b, WordView modulus) {
  Words result = product(a, b);
  divide(result, modulus);
  return result;
}

void write_words(const Words& number, ByteSpan output) {
  copy_to(bytes_of<mp_limb_t>(number), output.data());
}

/// A power with one exponent and one modulus.
class FixedPower {
 public:
  FixedPower(const Integer& exponent, const Integer& modulus) : words_(words_of(modulus)) {
    power_.hide_modulus();
    power_.set_modulus(bytes_of<mp_limb_t>(words_));
    power_.set_exponent(bytes_of<mp_limb_t>(words_of(exponent)));
  }

  WordView modulus() const { return words_; }

  Words of(WordView base) {
    Words number(base.begin(), base.end());
    divide(number, words_);
    const ByteSpan bytes(reinterpret_cast<Byte*>(number.data()), number.size() * sizeof(mp_limb_t));
    power_.raise(bytes, bytes);
    return number;
  }

 private:
  Words words_;
  OddPower power_;
};

class EncryptRoutine final : public ItemRoutine {
 public:
  explicit EncryptRoutine(const PaillierEncryptProblem& problem)
      : problem_(problem), n_(words_of(problem.key().n)), n_squared_(words_of(problem.key().n_squared())) {
    for (const PaillierEncryptProblem::Part& part : problem.parts()) {
      weights_.push_back(words_of(problem.in_part_alone(static_cast<int>(powers_.size()), 1)));
      powers_.emplace_back(part.exponent, part.modulus);
    }
  }

  Status run(ByteView input, ByteSpan output) override {
    const WordView operand = as_words(input.subspan(problem_.nonce_bytes()));
    const Words bare = problem_.operand() == PaillierEncryptProblem::Operand::value
                           ? product_plus_one(operand, n_)
                           : Words(operand.begin(), operand.end());
    const WordView nonce = as_words(input.first(problem_.nonce_bytes()));
    Words mask(n_squared_.size() + 1, 0);
    for (std::size_t i = 0; i < powers_.size(); ++i)
      add_to(mask, product_modulo(powers_[i].of(nonce), weights_[i], n_squared_));
    write_words(product_modulo(bare, mask, n_squared_), output);
    return Status::ok;
  }

 private:
  const PaillierEncryptProblem& problem_;
  Words n_;
  Words n_squared_;
  std::deque<FixedPower> powers_;
  std::vector<Words> weights_;
};

/// As `paillier_blind` and `PaillierOpen` do it.
class DecryptRoutine final : public ItemRoutine {
 public:
  explicit DecryptRoutine(const PaillierPrivateKey& key)
      : n_(words_of(key.n)), halves_{Half(key, 0), Half(key, 1)} {}

  Status run(ByteView input, ByteSpan output) override {
    Words value(n_.size() + 1, 0);
    for (Half& half : halves_) {
      Words t(half.prime.size() + 1);
      openssl::fill_random({reinterpret_cast<Byte*>(t.data()), t.size() * sizeof(mp_limb_t)});
      const Words blind = product_plus_one(t, half.prime);
      Words power =
          product_modulo(half.power.of(product(as_words(input), blind)), blind, half.power.modulus());
      Words share = product(divide(power, half.prime), half.weight);
      // The remainder is the same for all ciphertexts, so it tells nothing.
      if (!std::ranges::all_of(WordView(power).subspan(1), std::logical_not()) || power[0] > 1)
        return Status::check_failed;
      if (power[0] == 0) return kNotACiphertext;
      divide(share, n_);
      add_to(value, share);
    }
    divide(value, n_);
    write_words(value, output);
    return Status::ok;
  }

 private:
  struct Half {
    Half(const PaillierPrivateKey& key, int i)
        : prime(words_of(key.primes[i])),
          weight(words_of(crt_weight(key, i))),
          power(key.primes[i] - 1, key.primes[i] * key.primes[i]) {}

    Words prime;
    Words weight;
    FixedPower power;
  };

  Words n_;
  std::array<Half, 2> halves_;
};

class AddRoutine final : public ItemRoutine {
 public:
  explicit AddRoutine(const PaillierPublicKey& key) : n_squared_(words_of(key.n_squared())) {}

  Status run(ByteView input, ByteSpan output) override {
    const WordView first = as_words(input.first(output.size()));
    Words total(first.begin(), first.end());
    for (input = input.subspan(output.size()); !input.empty(); input = input.subspan(output.size()))
      total = product_modulo(total, as_words(input.first(output.size())), n_squared_);
    write_words(total, output);
    return Status::ok;
  }

 private:
  Words n_squared_;
};

}  // namespace

std::unique_ptr<Routine> make_paillier_encrypt_routine(const PaillierEncryptProblem& problem) {
  return std::make_unique<EncryptRoutine>(problem);
}

std::unique_ptr<Routine> make_paillier_decrypt_routine(const PaillierDecryptProblem& problem) {
  return std::make_unique<DecryptRoutine>(problem.key());
}

std::unique_ptr<Routine> make_paillier_add_routine(const PaillierAddProblem& problem) {
  return std::make_unique<AddRoutine>(problem.key());
}

}  // namespace gpucrypt
