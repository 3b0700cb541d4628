// The items of ecmul, on any curve or group.
#pragma once

#include "core/families/points/point_fields.hpp"
#include "core/families/points/problems.hpp"

namespace gpucrypt::ecmul_fields {

inline constexpr Field kScalar{.slot = 0,
                               .name = "scalar",
                               .type = Type::integer,
                               .role = Field::Role::main,
                               .max_bits = EcMulProblem::kMaxScalarBits,
                               .is_secret = true};

/// A secret times another party's point is what `ecdh` would give.
constexpr Field of_own_point(Field field) {
  field.makes_secrets = true;
  return field;
}

inline constexpr Field kX = of_own_point(coordinate_field(1, "x"));
inline constexpr Field kY = coordinate_field(2, "y");
inline constexpr Field kPoint = of_own_point({3, "point", Type::bytes});
/// What an earlier job gives in place of a point. It must not pass for an item without one.
inline constexpr Field kInfinity{4, "infinity", Type::marker};

/// With a scalar for the job, records are there for their points, so one that has none has lost it. The
/// library's caller, who gives `scalar` as a value and whose nulls fail by themselves, may mean the
/// generator.
inline bool needs_points(const Arguments& arguments) {
  return (arguments.has("key") || arguments.given().contains("scalar")) && !arguments.has("point");
}

/// The same, where the job has the secret or the point.
inline bool gives_shared_secrets(const Arguments& arguments) {
  return arguments.has("key") || arguments.has("scalar") || arguments.has("point");
}

/// False if the job's base is to stand in. Throws an ItemError where it may not.
inline bool has_own_point(const Record& record, bool is_needed) {
  if (record.is_true(kInfinity)) throw ItemError(ErrorCode::bad_point, "point: is the point at infinity");
  if (record.has(kX) || record.has(kY) || record.has(kPoint)) return true;
  record.allow_default(kPoint);
  if (is_needed) throw ItemError(ErrorCode::missing_field, "point: missing");
  return false;
}

}  // namespace gpucrypt::ecmul_fields
