#include "core/families/rsa/public_method.hpp"

#include "core/engine/constants.hpp"
#include "kernels/bignum/wide_tensor.hpp"

namespace gpucrypt {
namespace {

using NarrowTensor = Tensor<64>;

template <class Multiplier>
Step tensor_step(RsaRaising raising, int lanes, int shared_bytes) {
  raising.lanes = lanes;
  return make_step(RsaRaiseOnTensor<Multiplier>{raising},
                   {.threads_per_item = lanes, .shared_bytes = shared_bytes});
}

}  // namespace

bool RsaPublicMethod::suits_tensor(int modulus_bits) {
  return is_within(modulus_bits, 1537, 2048) || is_within(modulus_bits, 3073, PowerMethod::kMaxTensorBits);
}

RsaPublicMethod::RsaPublicMethod(const RsaPublicKey& key, bool on_tensor)
    : key_(key),
      on_tensor_(on_tensor),
      power_(on_tensor ? PowerMethod::tensor(bit_length(key.n)) : PowerMethod::cios(bit_length(key.n))) {}

Step RsaPublicMethod::prepare(RsaPublicConstants& constants, ByteSpan all, bool of_output) const {
  Integer weight = power_.radix;
  mpz_powm(weight.get_mpz_t(), weight.get_mpz_t(), Integer(key_.e - 2).get_mpz_t(), key_.n.get_mpz_t());
  to_limbs(weight * shape().radix() * shape().radix() % key_.n, constants.weight.limbs);
  set_modulus(constants.n, key_.n);
  set_exponent(constants.e, key_.e, bit_length(key_.e));

  const Byte* const start = reinterpret_cast<Byte*>(&constants);
  const RsaRaising raising{shape().lanes, static_cast<int>(start - all.data()), of_output ? 1 : 0};
  if (!on_tensor_) return shape().step<RsaRaise>(1, raising);

  Byte* const matrix = all.last(matrix_bytes()).data();
  constants.matrix_offset = static_cast<int>(matrix - start);
  power_.write_matrix(key_.n, matrix);
  if (shape().limbs() == NarrowTensor::Value::kLimbs)
    return tensor_step<NarrowTensor>(raising, 1, NarrowTensor::kLayout.shared_bytes(kGpuTileItems));
  return tensor_step<WideTensor>(raising, WideTensor::kLanes, WideTensor::shared_bytes(kGpuTileItems));
}

}  // namespace gpucrypt
