#include "kernels/rns/power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RnsPower<Squared<Rns1024>>);
GC_ENTRY(RnsPower<Squared<Rns1536>>);
GC_ENTRY(RnsPower<Squared<Rns2048>>);
}  // namespace gpucrypt
