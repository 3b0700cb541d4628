#include "core/points/point_fields.hpp"

#include <fmt/core.h>

namespace gpucrypt {

void pack_coordinates(const Curve& curve, const PointBytes& layout, Record& record, Field x, Field y,
                      ByteSpan packed) {
  constexpr int kMaxBits = 1024;
  layout.pack_coordinate(record.integer(x, kMaxBits), 0, name_of(x), packed);
  if (curve.form == Curve::Form::montgomery) return;
  layout.pack_coordinate(record.integer(y, kMaxBits), 1, name_of(y), packed);
}

void require_valid_point(const Curve& curve, Status status, std::string_view fields) {
  if (status == point_status::out_of_range) throw coordinate_out_of_range(fields);
  if (status == point_status::off_curve) {
    throw ItemError(ErrorCode::bad_point, fmt::format("{}: not a point of {}", fields, curve.name));
  }
}

void PointWriter::write(const Outcome& outcome, ResultWriter& result) {
  if (outcome.status == point_status::at_infinity) {
    if (curve_.form != Curve::Form::edwards) return result.marker(Field::infinity);
    // "infinity" stands for the identity, which this is not.
    throw ItemError(ErrorCode::out_of_range,
                    "result: a point of order two or four that has no affine coordinates on this curve");
  }
  if (format_ == PointFormat::xy) {
    write_coordinate(Field::x, outcome.output, 0, result);
    if (curve_.form != Curve::Form::montgomery) write_coordinate(Field::y, outcome.output, 1, result);
  } else {
    bytes_.clear();
    layout_.exchange(outcome.output, format_ == PointFormat::compressed, bytes_);
    result.bytes(Field::point, bytes_);
  }
}

void PointWriter::write_coordinate(Field field, ByteView coordinates, int index, ResultWriter& result) {
  const ByteView bytes = layout_.coordinate(coordinates, index);
  limbs_.resize(divide_up(bytes.size(), sizeof(Limb)));
  limbs_.back() = 0;
  std::memcpy(limbs_.data(), bytes.data(), bytes.size());
  result.integer(field, limbs_, bytes.size());
}

std::string identity_of(const Curve& curve) {
  std::string identity = std::to_string(static_cast<int>(curve.form));
  for (const Integer& value :
       {curve.p, curve.a, curve.b, curve.generator.x, curve.generator.y, curve.order}) {
    identity += ' ' + value.get_str(16);
  }
  return identity;
}

}  // namespace gpucrypt
