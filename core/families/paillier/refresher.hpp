// Fresh randomness for sums and products. Without it a result is a function of its inputs, so whoever holds
// the ciphertexts could tell which went into a sum, or try out the plain factor of a product.
#pragma once

#include "core/command/arguments.hpp"
#include "core/engine/packer.hpp"
#include "core/families/paillier/numbers.hpp"
#include "core/families/paillier/problems.hpp"

namespace gpucrypt {

inline Option intermediate_option() {
  return {.name = "intermediate",
          .kind = Option::Kind::flag,
          .help = "Give sums and products no fresh randomness; much faster, for results that stay with you"};
}

class Refresher {
 public:
  static bool is_wanted(const Arguments& arguments) { return !arguments.has(intermediate_option().name); }

  explicit Refresher(const Key& key)
      : problem_(quickest_encryption(key, PaillierEncryptProblem::Operand::ciphertext)) {}

  const Problem& problem() const { return problem_; }

  /// `ciphertext` is limbs, of which any beyond the length of n^2 are zero.
  void pack(const PaillierNumbers& numbers, ByteView ciphertext, Packer& packer) const {
    const ByteSpan input = packer.add_item(problem_);
    numbers.draw_nonce(as_limbs(input));
    copy_to(ciphertext.first(std::min(ciphertext.size(), problem_.output_bytes())),
            &input[problem_.nonce_bytes()]);
  }

 private:
  PaillierEncryptProblem problem_;
};

}  // namespace gpucrypt
