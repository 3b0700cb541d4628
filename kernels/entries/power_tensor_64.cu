#include "kernels/power/shared_power.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(TensorPower<64>);
}
