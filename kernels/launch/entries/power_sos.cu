#include "kernels/launch/entry.hpp"
#include "kernels/power/sos_power.hpp"

namespace gpucrypt {
GC_ENTRY(SosPower<12>);
GC_ENTRY(SosPower<16>);
GC_ENTRY(SosPower<32>);
GC_ENTRY(OneLaneSosPower<32>);
}  // namespace gpucrypt
