#include "kernels/launch/entry.hpp"
#include "kernels/power/sos_power.hpp"

namespace gpucrypt {
GC_ENTRY(WideTensorPower);
}  // namespace gpucrypt
