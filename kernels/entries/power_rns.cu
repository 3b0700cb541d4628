#include "kernels/rns/power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RnsPower<Rns1024>);
GC_ENTRY(RnsPower<Rns1536>);
GC_ENTRY(RnsPower<Rns2048>);
}  // namespace gpucrypt
