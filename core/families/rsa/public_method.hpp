// Plans the first stage of the public operation, which the check of the private one has too.
#pragma once

#include "core/families/integers/shared_power.hpp"
#include "core/parameters/keys/rsa_key.hpp"
#include "kernels/rsa/public.hpp"

namespace gpucrypt {

class RsaPublicMethod {
 public:
  /// True for the sizes that nearly fill a tensor multiplier.
  static bool suits_tensor(int modulus_bits);

  RsaPublicMethod(const RsaPublicKey& key, bool on_tensor);

  /// Of the last stage's `Cios`.
  const LaneShape& shape() const { return power_.residue; }
  std::size_t matrix_bytes() const { return power_.matrix_bytes; }
  std::size_t scratch_bytes() const { return kLimbBytes * shape().limbs(); }

  /// Fills in `constants`, and the last `matrix_bytes` of `all`, which they are part of. Returns the step.
  Step prepare(RsaPublicConstants& constants, ByteSpan all, bool of_output) const;

 private:
  const RsaPublicKey& key_;
  bool on_tensor_;
  PowerMethod power_;
};

}  // namespace gpucrypt
