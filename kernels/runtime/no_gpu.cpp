// The GPU interface of a build without CUDA.
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {
namespace {

constexpr const char* kNoCuda =
    "this gpucrypt was built without CUDA; install the CUDA Toolkit and build again";

}  // namespace

std::vector<GpuInfo> list_gpus() { throw GpuError(kNoCuda); }

std::unique_ptr<Gpu> open_gpu(const GpuInfo& /*info*/) { throw GpuError(kNoCuda); }

}  // namespace gpucrypt
