#include "kernels/stage/entry.hpp"
#include "tests/constant_time/padding_trial.hpp"

namespace gpucrypt {

GC_ENTRY(test::PaddingTrial);

/// It is traced only on a GPU.
template <>
HostEntry host_entry<test::PaddingTrial>() {
  return nullptr;
}

}  // namespace gpucrypt
