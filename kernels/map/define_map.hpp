// Compiles a map of maps.hpp, in a file of kernels/entries.
#pragma once

#include "kernels/field/powers.hpp"
#include "kernels/map/maps.hpp"
#include "kernels/map/uniform_bytes.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

template <class Map>
GC_HD void run(const Map& map, const MapPoints& job, const Batch& batch, int item) {
  job.points.in_scratch(batch, item).put(map.point_from(UniformBytes{job.uniform.in_scratch(batch, item)}));
}

template <class Map, class Point = typename Map::Point, class Element = typename Map::Element>
GC_HD void run(const Map& map, const LevelPoints& job, const Batch& batch, const ItemsOfThread& items) {
  const auto cells = [&](int i) { return job.points.in_scratch(batch, items[i]); };
  const auto denominator = [&](int i) { return map.denominator(cells(i).template get<Point>()); };
  const auto stash = [&](int i) { return job.stash.in_scratch(batch, items[i]); };
  const auto level = [&](int i, const Element& inverse, Mask at_infinity) {
    const Point point = map.from_affine(map.affine(cells(i).template get<Point>(), inverse));
    cells(i).put(choose(at_infinity, map.identity(), point));
  };
  invert_together(map.f, map.constants.prime, items.count, denominator, stash, level);
}

#ifdef __CUDACC__
#define GC_MAP(Map) GC_ENTRY(MapStage<Map, MapPoints>)
#else
template <class Map>
std::vector<Quad> make_map_constants(const CurveNumbers& numbers) {
  const typename Map::Constants curve(numbers);
  std::vector<Quad> quads(divide_up(sizeof(typename Map::Own), sizeof(Quad)));
  new (quads.data()) typename Map::Own(curve);
  return quads;
}

#define GC_MAP(Map)                                                        \
  template std::vector<Quad> make_map_constants<Map>(const CurveNumbers&); \
  GC_ENTRY(MapStage<Map, MapPoints>)
#endif

/// Defines `InWords<Map>` as the class that follows, which is the same map over a field in words.
#define GC_IN_WORDS(Map, ...)               \
  template <>                               \
  class InWords<Map> : public __VA_ARGS__ { \
    using Base = __VA_ARGS__;               \
    using Base::Base;                       \
  }

/// For a map whose points have denominators.
#define GC_PROJECTIVE_MAP(Map) \
  GC_MAP(Map);                 \
  GC_ENTRY(MapStage<Map, LevelPoints>)

}  // namespace gpucrypt
