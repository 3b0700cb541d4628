// Points in items and in results, and the options about them, for every command that has them.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/parameters/curves/point_bytes.hpp"

namespace gpucrypt {

Option curve_option();
/// Throws a JobError, also if there is no --curve.
Curve chosen_curve(const Arguments& arguments);

enum class PointFormat { xy, compressed, uncompressed };

Option point_format_option();
PointFormat chosen_point_format(const Arguments& arguments);

constexpr Field coordinate_field(int slot, std::string_view name, Field::Role role = Field::Role::optional) {
  return {slot, name, Type::integer, role, 1024};
}

/// Packs the point that an item gives as integers. A Montgomery curve takes only `x`.
void pack_coordinates(const Curve& curve, const PointBytes& layout, const Item& item, const Field& x,
                      const Field& y, ByteSpan packed);

/// Throws the ItemError for a kernel's verdict on the point in `fields`, if it has one against it.
void require_valid_point(const Curve& curve, Status status, std::string_view fields);

inline constexpr ResultField kPointResult{"point", Type::bytes};

/// The results of a command that gives points.
class PointResults {
 public:
  /// For `BatchCommand::results`.
  static std::vector<ResultField> all();

  /// `curve` must outlast it.
  PointResults(const Curve& curve, PointFormat format);

  const std::vector<ResultField>& fields() const { return fields_; }
  /// Takes a kernel's output, whose status is `ok` or `at_infinity`.
  void set(const Outcome& outcome, Answers& answers) const;

 private:
  const Curve& curve_;
  PointBytes layout_;
  PointFormat format_;
  std::vector<ResultField> fields_;
};

/// The curve's parameters, for `Operation::identity`.
std::string identity_of(const Curve& curve);

}  // namespace gpucrypt
