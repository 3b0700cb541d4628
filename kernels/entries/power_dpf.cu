#include "kernels/power/dpf_power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(DpfPower<1024, 4>);
GC_ENTRY(DpfPower<1024, 8>);
GC_ENTRY(DpfPower<1536, 4>);
GC_ENTRY(DpfPower<1536, 8>);
GC_ENTRY(DpfPower<2048, 4>);
GC_ENTRY(DpfPower<2048, 8>);
}  // namespace gpucrypt
