#include "core/parameters/curves/point_bytes.hpp"

#include <fmt/format.h>

#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {

GroupOrder group_order(const Integer& order) {
  GroupOrder written{.size = static_cast<Limb>(byte_length(order))};
  to_little_endian(order, written.bytes);
  return written;
}

PointBytes::PointBytes(const Curve& curve)
    : PointLayout(curve.form, bit_length(curve.p), curve.takes_twist()), curve_(curve) {}

ItemError PointBytes::explain(const Fault& fault, std::string_view field) const {
  const auto error = [&](ErrorCode code, std::string_view cause) {
    return ItemError(code, fmt::format("{}: {}", field, cause));
  };
  const std::size_t size = fault.detail;
  switch (fault.reason) {
    case Reason::wrong_length:
      return error(ErrorCode::bad_length,
                   form() == CurveForm::weierstrass
                       ? fmt::format("has {} bytes, but a SEC1 point of {} has {} or {}", size, curve_.name,
                                     exchanged_bytes(true), exchanged_bytes(false))
                       : fmt::format("has {} bytes, but a point of {} has {}", size, curve_.name,
                                     exchanged_bytes(true)));
    case Reason::wrong_prefix:
      return error(ErrorCode::bad_point, fmt::format("a SEC1 point of this length starts with {}",
                                                     size == exchanged_bytes(false) ? "04" : "02 or 03"));
    case Reason::at_infinity: return error(ErrorCode::bad_point, "is the point at infinity");
    case Reason::too_large: return error(ErrorCode::out_of_range, "a coordinate is not below the prime");
    case Reason::bad_private_key:
      return error(ErrorCode::out_of_range, "zero, or not below the order of the curve");
    default: return error(ErrorCode::bad_point, "not a point of " + curve_.name);
  }
}

void PointBytes::pack(ByteView exchanged, std::string_view field, ByteSpan packed) const {
  const Reason reason = try_pack(exchanged, packed);
  if (reason != Reason::none) throw explain({.reason = reason, .detail = exchanged.size()}, field);
}

void PointBytes::pack(const AffinePoint& point, ByteSpan packed, PointTag tag) const {
  if (tag == PointTag::whole) return put(point, packed);
  put(curve_.form == CurveForm::edwards ? AffinePoint{0, point.y} : AffinePoint{point.x, 0}, packed);
  set_tag(packed, tag);
}

Status PointBytes::unpack(ByteView packed, AffinePoint& point) const {
  point.x = from_little_endian(packed.first(coordinate_bytes()));
  point.y = from_little_endian(packed.subspan(coordinate_bytes(), coordinate_bytes()));
  if (point.x >= curve_.p || point.y >= curve_.p) return point_status::out_of_range;
  const PointTag tag = tag_of(packed);
  if (tag == PointTag::whole) return is_on_curve(curve_, point) ? Status::ok : point_status::off_curve;
  const std::optional<AffinePoint> whole = decompress(
      curve_, curve_.form == CurveForm::edwards ? point.y : point.x, tag == PointTag::compressed_odd);
  if (!whole) return point_status::off_curve;
  point = *whole;
  return Status::ok;
}

AffinePoint PointBytes::valid_point(ByteView packed, std::string_view field) const {
  AffinePoint point;
  Item item(0);
  if (!accepts_point(item, unpack(packed, point), 0)) throw explain(item.fault(), field);
  return point;
}

std::optional<AffinePoint> PointBytes::read(ByteView exchanged) const {
  std::vector<Byte> packed(packed_bytes());
  pack(exchanged, "public_key", packed);
  AffinePoint point;
  return unpack(packed, point) == Status::ok ? std::optional(point) : std::nullopt;
}

void PointBytes::put(const AffinePoint& point, ByteSpan coordinates) const {
  to_little_endian(point.x, coordinates.first(coordinate_bytes()));
  to_little_endian(point.y, coordinates.subspan(coordinate_bytes(), coordinate_bytes()));
}

}  // namespace gpucrypt
