#include "kernels/rns/power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RnsPower<Squared<Rns3072>>);
GC_ENTRY(RnsPower<Squared<Rns4096>>);
}  // namespace gpucrypt
