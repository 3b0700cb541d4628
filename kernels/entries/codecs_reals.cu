#include "kernels/codecs/reals.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_VISITOR(GivingReals);
}  // namespace gpucrypt
