// The check of the ECDSA signatures that a library has made. It derives the nonce k again, and needs
//
//     s k = z + r d          r = x((k + d) G - Q)
//
// for the private key d and the public key Q. Together they say that the signature verifies, for the price of
// one multiplication of the generator. Its scalar is not the one of signing, so a damaged table does not
// repeat its fault. Where each item brings its key, a random pair takes the place of d and Q in the second
// equation.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/signatures/ecdsa/problems.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/parameters/curves/secret_scalars.hpp"

namespace gpucrypt {

/// What the check needs of a library.
class GeneratorMultiplier {
 public:
  static constexpr std::size_t kMostScalars = 8;

  virtual ~GeneratorMultiplier() = default;

  /// Takes from one to `kMostScalars` secrets below the order. A product is empty if the library gives none.
  virtual void multiply(std::span<const SecretScalar> scalars, std::span<MaybePoint> products) = 0;
};

/// Signs as `signer` does, and gives the status `check_failed` to each signature that is wrong.
std::unique_ptr<Routine> with_check(const EcdsaSignProblem& problem, std::unique_ptr<Routine> signer,
                                    std::unique_ptr<GeneratorMultiplier> multiplier);

}  // namespace gpucrypt
