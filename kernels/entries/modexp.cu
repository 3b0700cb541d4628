#include "kernels/modexp/stages.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(ModexpEnter<12>);
GC_ENTRY(ModexpEnter<16>);
GC_ENTRY(ModexpLeave<12>);
GC_ENTRY(ModexpLeave<16>);
}  // namespace gpucrypt
