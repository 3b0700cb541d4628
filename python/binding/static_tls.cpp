// The kernels' host build counts multiplies in a thread-local of the initial-exec model. Whichever module
// defines it must fit all its thread-locals into the few hundred bytes that the loader has spare, and those
// of the CUDA runtime in libgpucrypt take 8 KiB. This definition comes first in the loader's search.
#include <cstdint>

namespace gpucrypt {
[[gnu::visibility("default")]] thread_local std::uint64_t wide_multiplies = 0;
}  // namespace gpucrypt
