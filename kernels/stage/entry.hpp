// GC_ENTRY(Stage) defines a stage's entry point for whichever compiler reads the file.
#pragma once

#include "kernels/stage/program.hpp"

namespace gpucrypt {

#ifdef __CUDACC__

template <class Stage>
__global__ void __launch_bounds__(Stage::kBlockThreads, Stage::kBlocksPerSm)
    run_stage(const __grid_constant__ Stage stage, const __grid_constant__ Batch batch) {
  extern __shared__ __align__(128) Byte shared[];
  const int block_threads = kTakesAnyBlockSize<Stage> ? blockDim.x : Stage::kBlockThreads;
  stage(batch, Thread{.index = static_cast<int>(blockIdx.x * block_threads + threadIdx.x),
                      .count = static_cast<int>(gridDim.x * block_threads),
                      .part = static_cast<int>(blockIdx.y),
                      .in_block = static_cast<int>(threadIdx.x),
                      .block_threads = block_threads,
                      .shared = shared});
}

template <class Stage>
const void* gpu_entry() {
  return reinterpret_cast<const void*>(&run_stage<Stage>);
}

#define GC_ENTRY(...) template const void* gpu_entry<__VA_ARGS__>()

#else

template <class Stage>
HostEntry host_entry() {
  return [](const void* bytes, const Batch& batch, const Thread& thread) {
    Stage stage{};
    if constexpr (!std::is_empty_v<Stage>) std::memcpy(static_cast<void*>(&stage), bytes, sizeof stage);
    stage(batch, thread);
  };
}

#ifdef GC_WITH_CUDA
#define GC_ENTRY(...) template HostEntry host_entry<__VA_ARGS__>()
#else
template <class Stage>
const void* gpu_entry() {
  return nullptr;
}

#define GC_ENTRY(...)                           \
  template HostEntry host_entry<__VA_ARGS__>(); \
  template const void* gpu_entry<__VA_ARGS__>()
#endif

#endif

}  // namespace gpucrypt
