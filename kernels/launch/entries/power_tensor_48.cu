#include "kernels/launch/entry.hpp"
#include "kernels/power/shared_power.hpp"

namespace gpucrypt {
GC_ENTRY(TensorPower<48>);
}
