// The ranges of one key's values and ciphertexts, and the fresh randomness of its sums and products.
#pragma once

#include "core/command/arguments.hpp"
#include "core/engine/block.hpp"
#include "core/families/paillier/problems.hpp"
#include "kernels/codecs/paillier.hpp"

namespace gpucrypt {

/// Fields may be longer than any key allows, so that such a number is `out_of_range` like the others.
inline constexpr int kMaxPaillierFieldBits = 16384;

class KeyNumbers {
 public:
  KeyNumbers(const PaillierPublicKey& key, bool is_signed);

  const Integer& n() const { return key_.n; }
  std::size_t value_bytes() const { return byte_length(key_.n); }
  std::size_t ciphertext_bytes() const { return ciphertext_bytes_; }
  /// Of a ciphertext as limbs, in the input or the output of a problem.
  std::size_t term_bytes() const { return 2 * sizeof(Limb) * value_limbs(key_); }

  PaillierNumbers in(Block& block) const;
  Explainer explainer() const;

 private:
  PaillierPublicKey key_;
  bool is_signed_;
  std::size_t ciphertext_bytes_;
  std::vector<Limb> n_;
  std::vector<Limb> n_squared_;
  std::vector<Limb> magnitude_bound_;
};

/// The error of a number that shares a factor with n.
ItemError shares_a_factor(std::string_view field);

Option intermediate_option();

/// Without fresh randomness a result is a function of its inputs, so whoever holds the ciphertexts could tell
/// which went into a sum, or try out the plain factor of a product.
class Refresher {
 public:
  static bool is_wanted(const Arguments& arguments) { return !arguments.has(intermediate_option().name); }

  explicit Refresher(const Key& key)
      : problem_(quickest_encryption(key, PaillierEncryptProblem::Operand::ciphertext)) {}

  const Problem& problem() const { return problem_; }
  /// `combinations` are limbs.
  Route route(const PaillierNumbers& numbers, const Column& combinations, const Column& ciphertexts) const;

 private:
  PaillierEncryptProblem problem_;
};

}  // namespace gpucrypt
