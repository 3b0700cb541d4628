#include "core/parameters/curves/private_scalars.hpp"

#include "kernels/target/mask.hpp"

namespace gpucrypt {

PrivateScalars::PrivateScalars(const Curve& curve, std::size_t width) : order_(width) {
  to_little_endian(curve.order, order_);
}

void PrivateScalars::pack(ByteView private_key, ByteSpan scalar) const {
  const ByteView low = private_key.last(std::min(private_key.size(), order_.size()));
  copy_reversed(low, scalar.data());
  Limb excess = 0;
  for (const Byte byte : private_key.first(private_key.size() - low.size())) excess |= byte;
  Limb any_bit = 0;
  Limb borrow = 0;
  for (std::size_t i = 0; i < order_.size(); ++i) {
    any_bit |= scalar[i];
    borrow = (scalar[i] - order_[i] - borrow) >> 31;
  }
  if (!(Mask::zero(excess) & ~Mask::zero(any_bit) & Mask::from_bit(borrow)).reveal()) {
    throw ItemError(ErrorCode::out_of_range, "private: zero, or not below the order of the curve");
  }
}

}  // namespace gpucrypt
