#include "core/parameters/curves/point_bytes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {
namespace {

using Form = Curve::Form;

constexpr Byte kSec1Even = 2;
constexpr Byte kSec1Odd = 3;
constexpr Byte kSec1Whole = 4;
constexpr Byte kTopBit = 0x80;

void set_tag(ByteSpan packed, PointTag tag) { packed.last<sizeof(Quad)>()[0] = static_cast<Byte>(tag); }

PointTag compressed_tag(bool odd) { return odd ? PointTag::compressed_odd : PointTag::compressed_even; }

}  // namespace

ItemError coordinate_out_of_range(std::string_view field) {
  return {ErrorCode::out_of_range, fmt::format("{}: a coordinate is not below the prime", field)};
}

PointBytes::PointBytes(const Curve& curve)
    : curve_(curve),
      field_bytes_(curve.field_bytes()),
      coordinate_bytes_(round_up(field_bytes_, sizeof(Quad))),
      edwards_bytes_(bit_length(curve.p) / 8 + 1) {}

void PointBytes::pack(ByteView exchanged, std::string_view field, ByteSpan packed) const {
  if (curve_.form == Form::weierstrass) return pack_sec1(exchanged, field, packed);
  const std::size_t size = exchanged_bytes(true);
  if (exchanged.size() != size) {
    throw ItemError(ErrorCode::bad_length, fmt::format("{}: has {} bytes, but a point of {} has {}", field,
                                                       exchanged.size(), curve_.name, size));
  }
  if (curve_.form == Form::montgomery) {
    copy_to(exchanged, packed.data());
    if (curve_.takes_twist()) reduce_as_x25519(packed);
    return;
  }
  // The last byte may be beyond y's own, and then lands where the tag goes.
  copy_to(exchanged, packed.data() + coordinate_bytes_);
  Byte& last = packed[coordinate_bytes_ + size - 1];
  last &= ~kTopBit;
  if (size > field_bytes_ && last != 0) throw coordinate_out_of_range(field);
  set_tag(packed, compressed_tag((exchanged.back() & kTopBit) != 0));
}

void PointBytes::pack_sec1(ByteView exchanged, std::string_view field, ByteSpan packed) const {
  const bool whole = exchanged.size() == 1 + 2 * field_bytes_;
  if (exchanged.size() == 1 && exchanged[0] == 0) {
    throw ItemError(ErrorCode::bad_point, fmt::format("{}: is the point at infinity", field));
  }
  if (!whole && exchanged.size() != 1 + field_bytes_) {
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("{}: has {} bytes, but a SEC1 point of {} has {} or {}", field,
                                exchanged.size(), curve_.name, 1 + field_bytes_, 1 + 2 * field_bytes_));
  }
  const Byte kind = exchanged[0];
  if (whole ? kind != kSec1Whole : kind != kSec1Even && kind != kSec1Odd) {
    throw ItemError(ErrorCode::bad_point, fmt::format("{}: a SEC1 point of this length starts with {}", field,
                                                      whole ? "04" : "02 or 03"));
  }
  copy_reversed(exchanged.subspan(1, field_bytes_), packed.data());
  copy_reversed(exchanged.subspan(1 + field_bytes_), &packed[coordinate_bytes_]);
  if (!whole) set_tag(packed, compressed_tag(kind == kSec1Odd));
}

/// RFC 7748 ignores bit 255, and takes the 19 numbers from p up as 0 to 18.
void PointBytes::reduce_as_x25519(ByteSpan packed) const {
  const ByteSpan x = packed.first(field_bytes_);
  x.back() &= ~kTopBit;
  if (x.back() != 0x7F || x[field_bytes_ - 2] != 0xFF) return;
  to_little_endian(from_little_endian(x) % curve_.p, x);
}

void PointBytes::pack_coordinate(LimbView value, int index, std::string_view field, ByteSpan packed) const {
  if (value.size_bytes() > coordinate_bytes_) throw coordinate_out_of_range(field);
  copy_to(bytes_of(value), packed.data() + index * coordinate_bytes_);
  // Bit 255 of an integer is no spare bit, so the kernel is left to refuse it.
  if (curve_.takes_twist() && (packed[field_bytes_ - 1] & kTopBit) == 0) reduce_as_x25519(packed);
}

void PointBytes::pack(const AffinePoint& point, ByteSpan packed, PointTag tag) const {
  if (tag == PointTag::whole) return put(point, packed);
  put(curve_.form == Form::edwards ? AffinePoint{0, point.y} : AffinePoint{point.x, 0}, packed);
  set_tag(packed, tag);
}

Status PointBytes::unpack(ByteView packed, AffinePoint& point) const {
  point.x = from_little_endian(packed.first(coordinate_bytes_));
  point.y = from_little_endian(packed.subspan(coordinate_bytes_, coordinate_bytes_));
  if (point.x >= curve_.p || point.y >= curve_.p) return point_status::out_of_range;
  const PointTag tag{packed[coordinates_bytes()]};
  if (tag == PointTag::whole) return is_on_curve(curve_, point) ? Status::ok : point_status::off_curve;
  const std::optional<AffinePoint> whole =
      decompress(curve_, curve_.form == Form::edwards ? point.y : point.x, tag == PointTag::compressed_odd);
  if (!whole) return point_status::off_curve;
  point = *whole;
  return Status::ok;
}

std::optional<AffinePoint> PointBytes::read(ByteView exchanged) const {
  std::vector<Byte> packed(packed_bytes());
  pack(exchanged, "public_key", packed);
  AffinePoint point;
  return unpack(packed, point) == Status::ok ? std::optional(point) : std::nullopt;
}

void PointBytes::put(const AffinePoint& point, ByteSpan coordinates) const {
  to_little_endian(point.x, coordinates.first(coordinate_bytes_));
  to_little_endian(point.y, coordinates.subspan(coordinate_bytes_, coordinate_bytes_));
}

std::size_t PointBytes::exchanged_bytes(bool compressed) const {
  if (curve_.form == Form::weierstrass) return 1 + (compressed ? 1 : 2) * field_bytes_;
  return curve_.form == Form::edwards ? edwards_bytes_ : field_bytes_;
}

void PointBytes::exchange(ByteView coordinates, bool compressed, ByteSpan exchanged) const {
  const ByteView x = coordinate(coordinates, 0);
  const ByteView y = coordinate(coordinates, 1);
  switch (curve_.form) {
    case Form::weierstrass:
      exchanged[0] = compressed ? kSec1Even | (y[0] & 1) : kSec1Whole;
      copy_reversed(x, &exchanged[1]);
      if (!compressed) copy_reversed(y, &exchanged[1 + field_bytes_]);
      break;
    case Form::montgomery: copy_to(x, exchanged.data()); break;
    case Form::edwards:
      exchanged.back() = 0;
      copy_to(y, exchanged.data());
      exchanged.back() |= x[0] << 7;
      break;
  }
}

}  // namespace gpucrypt
