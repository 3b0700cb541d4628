// Copies rows from a GPU outside any job.
#pragma once

#include <functional>

#include "kernels/runtime/gpu.hpp"
#include "kernels/stage/column.hpp"

namespace gpucrypt {

/// Shows `take` the first `count` of `rows`, which have no offsets, a stretch at a time. Throws a GpuError.
void copy_from_gpu(
    Gpu& gpu, const Column& rows, std::size_t count,
    const std::function<void(std::size_t first, std::size_t count, const Column& stretch)>& take);

}  // namespace gpucrypt
