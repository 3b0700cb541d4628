#include "kernels/power/sos_power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(SosPower<12>);
GC_ENTRY(SosPower<16>);
GC_ENTRY(SosPower<32>);
GC_ENTRY(OneLaneSosPower<32>);
}  // namespace gpucrypt
