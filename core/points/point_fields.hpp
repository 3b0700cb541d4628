// Points in records and in results, for every command that has them.
#pragma once

#include "core/curves/point_bytes.hpp"
#include "core/engine/operation.hpp"

namespace gpucrypt {

enum class PointFormat { xy, compressed, uncompressed };

/// Packs the point that a record gives as integers. A Montgomery curve takes only `x`.
void pack_coordinates(const Curve& curve, const PointBytes& layout, Record& record, Field x, Field y,
                      ByteSpan packed);

/// Throws the ItemError for a kernel's verdict on the point in `fields`, if it has one against it.
void require_valid_point(const Curve& curve, Status status, std::string_view fields);

/// Writes a kernel's output, whose status is `ok` or `at_infinity`.
class PointWriter {
 public:
  PointWriter(const Curve& curve, PointFormat format) : curve_(curve), layout_(curve), format_(format) {}

  void write(const Outcome& outcome, ResultWriter& result);

 private:
  void write_coordinate(Field field, ByteView coordinates, int index, ResultWriter& result);

  const Curve& curve_;
  PointBytes layout_;
  PointFormat format_;
  SecretBytes bytes_;
  SecretVector<Limb> limbs_;
};

/// The curve's parameters, for `Operation::identity`.
std::string identity_of(const Curve& curve);

}  // namespace gpucrypt
