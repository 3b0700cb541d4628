// The codecs of points.
#include "kernels/codecs/points.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_ROUTER(ScalarLengths);
GC_CODEC(Multiplying);
GC_CODEC(MultiplyingElements);
GC_CODEC(AddingPoints);
GC_CODEC(Agreeing);
GC_CODEC(HashingToPoints);

}  // namespace gpucrypt
