// The private keys that records bring on a Weierstrass curve.
#pragma once

#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

class PrivateScalars {
 public:
  /// A packed scalar has `width` bytes.
  PrivateScalars(const Curve& curve, std::size_t width);

  /// Takes a big-endian number of any length, and writes it little-endian over zeroed memory. Throws an
  /// ItemError unless it lies from 1 to below the order. Only that verdict depends on its value.
  void pack(ByteView private_key, ByteSpan scalar) const;

 private:
  std::vector<Byte> order_;  ///< Little-endian.
};

}  // namespace gpucrypt
