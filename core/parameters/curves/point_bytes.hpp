// Points as people exchange them, and as kernels take and give them.
//
//   form          exchanged as
//   Weierstrass   SEC1, compressed or not
//   Montgomery    x, little-endian, as in RFC 7748
//   Edwards       y, little-endian, with the parity of x in the top bit, as in RFC 8032
//
// A kernel gives *coordinates*: x and y, little-endian, in `coordinate_bytes` each. It takes a *packed*
// point: coordinates, then a `PointTag`.
#pragma once

#include <string_view>

#include "core/parameters/curves/curve.hpp"
#include "core/plumbing/support/error.hpp"
#include "kernels/curve/operations.hpp"

namespace gpucrypt {

ItemError coordinate_out_of_range(std::string_view field);

class PointBytes {
 public:
  explicit PointBytes(const Curve& curve);

  std::size_t field_bytes() const { return field_bytes_; }
  std::size_t coordinate_bytes() const { return coordinate_bytes_; }
  std::size_t coordinates_bytes() const { return 2 * coordinate_bytes_; }
  std::size_t packed_bytes() const { return coordinates_bytes() + sizeof(Quad); }

  // These write over zeroed memory. They leave all arithmetic checks to the kernel.

  /// Throws an ItemError, which starts with `field`, for a wrong length or first byte.
  void pack(ByteView exchanged, std::string_view field, ByteSpan packed) const;

  /// Throws an ItemError, which starts with `field`, if the value is too long for the kernel to judge.
  void pack_coordinate(LimbView value, int index, std::string_view field, ByteSpan packed) const;

  void pack(const AffinePoint& point, ByteSpan packed, PointTag tag = PointTag::whole) const;

  /// Validates and decompresses on the host, with the kernels' verdicts.
  Status unpack(ByteView packed, AffinePoint& point) const;

  /// `pack` and `unpack` in one, for a key. Empty if it is no point of the curve.
  std::optional<AffinePoint> read(ByteView exchanged) const;

  /// Writes coordinates.
  void put(const AffinePoint& point, ByteSpan coordinates) const;

  /// Coordinate `index`, 0 for x and 1 for y, at the prime's width.
  ByteView coordinate(ByteView coordinates, int index) const {
    return coordinates.subspan(index * coordinate_bytes_, field_bytes_);
  }

  /// Only SEC1 has a form that is not compressed.
  std::size_t exchanged_bytes(bool compressed) const;
  /// Fills `exchanged`, which has that size.
  void exchange(ByteView coordinates, bool compressed, ByteSpan exchanged) const;
  /// Appends the same.
  void exchange(ByteView coordinates, bool compressed, SecretBytes& exchanged) const {
    exchange(coordinates, compressed, extend(exchanged, exchanged_bytes(compressed)));
  }

 private:
  void pack_sec1(ByteView exchanged, std::string_view field, ByteSpan packed) const;
  void reduce_as_x25519(ByteSpan packed) const;

  const Curve& curve_;
  std::size_t field_bytes_;
  std::size_t coordinate_bytes_;
  std::size_t edwards_bytes_;
};

}  // namespace gpucrypt
