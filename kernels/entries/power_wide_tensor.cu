#include "kernels/power/sos_power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(WideTensorPower);
}  // namespace gpucrypt
