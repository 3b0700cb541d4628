// A curve program with the stages of a map, and the scalars of a `ScaledProblem`.
#pragma once

#include "core/families/points/curve_numbers.hpp"
#include "core/families/points/curve_program.hpp"
#include "core/families/points/scaled_problems.hpp"
#include "kernels/map/maps.hpp"

namespace gpucrypt {

/// A scalar of the job's goes among the constants, and so to the GPU only once.
inline Scalars place_scalars(CurveProgram& program, const ScalarSource& scalars) {
  return {scalars.is_shared() ? program.add_constants(scalars.shared())
                              : place_in(Place::Area::input, 0, scalars.bytes()),
          scalars.bits()};
}

inline Place operand_place(const ScaledProblem& problem) {
  return place_in(Place::Area::input, problem.scalars().bytes_in_input(), problem.operand_bytes());
}

/// Multiplies points of any origin, by the fastest constant-time algorithm, and writes their coordinates.
inline Plan finish_scaled(CurveProgram& program, const ScaledProblem& problem, Place points, int window) {
  if (problem.scalars().exists()) {
    const Scalars scalars = place_scalars(program, problem.scalars());
    points = problem.curve().form == Curve::Form::montgomery ? program.ladder(scalars, points)
                                                             : program.window(scalars, points, window);
  }
  return program.finish(points, problem);
}

/// `kernels` must be over the map's own field.
template <class Map>
class MapProgram : public CurveProgram {
 public:
  MapProgram(const Curve& curve, const CurveKernels& kernels)
      : CurveProgram(curve, kernels),
        element_bytes_(kernels.element_quads * sizeof(Quad)),
        point_bytes_(kernels.point_quads * sizeof(Quad)),
        constants_(add_constants(bytes_of<Quad>(make_map_constants<Map>(numbers_of(curve))))) {}

  Place map(const Place& uniform) {
    const Place points = allocate_points();
    add_map_step(MapPoints{uniform, points});
    return points;
  }

  /// Makes points fit for a multiplication, in place.
  void level(const Place& points) { add_map_step(LevelPoints{share_inversion(points)}); }

 protected:
  Place allocate_points() { return allocate(point_bytes_); }
  SharesInversion share_inversion(const Place& points) { return {points, allocate(element_bytes_)}; }

  template <class Operation>
  void add_map_step(const Operation& operation) {
    using Stage = MapStage<Map, Operation>;
    add_step(make_step(Stage{constants_, operation},
                       {.items_per_thread = Stage::kSharesInversion ? SharesInversion::kItemsPerThread : 1}));
  }

 private:
  std::size_t element_bytes_;
  std::size_t point_bytes_;
  Place constants_;
};

}  // namespace gpucrypt
