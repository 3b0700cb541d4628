// The operands of an exponentiation as GMP's words, for the libraries.
#pragma once

#include "core/families/integers/modexp_problem.hpp"

namespace gpucrypt {

using WordView = std::span<const mp_limb_t>;

static_assert(std::endian::native == std::endian::little, "limbs are read as GMP's words and as bytes");

inline WordView as_words(ByteView bytes) {
  return {reinterpret_cast<const mp_limb_t*>(bytes.data()), bytes.size() / sizeof(mp_limb_t)};
}

/// Finds an item's operands. Only the modulus is without leading zeros.
class ModexpWords {
 public:
  explicit ModexpWords(const ModexpProblem& problem)
      : layout_(problem.layout()),
        shared_{words_of(problem.shared().base), words_of(problem.shared().exponent),
                words_of(problem.shared().modulus)} {}

  ForModexp<WordView> of(ByteView input) const {
    const auto find = [&](int start, int limbs, const SecretVector<mp_limb_t>& shared) {
      const auto* own = reinterpret_cast<const mp_limb_t*>(input.data() + kLimbBytes * start);
      return limbs != 0 ? WordView(own, kLimbBytes * limbs / sizeof(mp_limb_t)) : WordView(shared);
    };
    WordView modulus = find(layout_.modulus_start(), layout_.modulus_limbs, shared_.modulus);
    while (modulus.back() == 0) modulus = modulus.first(modulus.size() - 1);
    return {find(layout_.base_start(), layout_.base_limbs, shared_.base),
            find(0, layout_.exponent_limbs, shared_.exponent), modulus};
  }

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

/// Remainders by GMP's side-channel silent division.
class SilentDivider {
 public:
  /// As long as `modulus`, which needs no leading zero. Valid until the next call.
  WordView remainder(WordView number, WordView modulus) {
    wide_.assign(std::max(number.size(), modulus.size()), 0);
    copy_to(number, wide_.data());
    scratch_.resize(mpn_sec_div_r_itch(std::ssize(wide_), std::ssize(modulus)));
    mpn_sec_div_r(wide_.data(), std::ssize(wide_), modulus.data(), std::ssize(modulus), scratch_.data());
    return WordView(wide_).first(modulus.size());
  }

 private:
  SecretVector<mp_limb_t> wide_;
  SecretVector<mp_limb_t> scratch_;
};

}  // namespace gpucrypt
