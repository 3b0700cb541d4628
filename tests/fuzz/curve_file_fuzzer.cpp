// Curve files: any text gives an error, or a curve on which the group law holds.
#include "core/parameters/curves/curve_file.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  Curve curve;
  try {
    curve = parse_curve(input);
  } catch (const JobError&) {
    return;
  } catch (const ItemError&) {
    return;
  }
  for (const Integer& value : {curve.a, curve.b, curve.generator.x, curve.generator.y}) {
    require(value >= 0 && value < curve.p, "coefficients and coordinates are reduced");
  }
  const MaybePoint multiple = multiply_point(curve, 11, curve.generator);
  require(!multiple || is_on_curve(curve, *multiple), "multiples of the generator are on the curve");
  if (curve.order != 0) {
    require(multiply_point(curve, curve.order + 11, curve.generator) == multiple, "the order is a period");
  }
}

}  // namespace gpucrypt
