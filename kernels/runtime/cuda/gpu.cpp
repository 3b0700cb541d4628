#include <condition_variable>
#include <list>
#include <mutex>

#include "kernels/runtime/cuda/launcher.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {
namespace {

using cuda::check;

class CudaGpu final : public Gpu {
 public:
  explicit CudaGpu(GpuInfo info) : info_(std::move(info)) {
    select();
    for (int i = 0; i < kStreams; ++i) idle_.push_back(&launchers_.emplace_back());
  }

  CudaGpu(const CudaGpu&) = delete;
  CudaGpu& operator=(const CudaGpu&) = delete;
  ~CudaGpu() override { cudaSetDevice(info_.index); }

  const GpuInfo& info() const override { return info_; }

  const Byte* upload(std::span<const Byte> constants) override {
    select();
    const std::scoped_lock lock(mutex_);
    Byte* copy = constants_.emplace_back(cuda::Buffer::Place::device).reserve(constants.size());
    check(cudaMemcpy(copy, constants.data(), constants.size(), cudaMemcpyHostToDevice), "copy to the GPU");
    check(cudaStreamSynchronize(nullptr), "copy to the GPU");  // the launchers' streams do not wait for it
    return copy;
  }

  LaunchTimes run(const Program& program, std::span<const Segment> segments) override {
    select();
    const auto give_back = [this](cuda::Launcher* launcher) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(launcher);
      returned_.notify_one();
    };
    const std::unique_ptr<cuda::Launcher, decltype(give_back)> launcher(borrow(), give_back);
    return launcher->run(program, segments);
  }

 private:
  void select() const { check(cudaSetDevice(info_.index), "start the GPU"); }

  /// Takes the launcher that was used last, so that a small job grows only one set of buffers.
  cuda::Launcher* borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return !idle_.empty(); });
    cuda::Launcher* launcher = idle_.back();
    idle_.pop_back();
    return launcher;
  }

  GpuInfo info_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::list<cuda::Buffer> constants_;
  std::list<cuda::Launcher> launchers_;
  std::vector<cuda::Launcher*> idle_;
};

}  // namespace

std::vector<GpuInfo> list_gpus() {
  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  if (result == cudaErrorInsufficientDriver) {
    throw GpuError("no NVIDIA driver for CUDA " + std::to_string(CUDART_VERSION / 1000) + " is installed");
  }
  check(result, "find a GPU");

  std::vector<GpuInfo> gpus;
  for (int index = 0; index < count; ++index) {
    cudaDeviceProp card{};
    check(cudaGetDeviceProperties(&card, index), "describe a GPU");
    gpus.push_back({index, card.name, card.major, card.minor, card.multiProcessorCount, card.totalGlobalMem});
  }
  return gpus;
}

std::unique_ptr<Gpu> open_gpu(const GpuInfo& info) { return std::make_unique<CudaGpu>(info); }

}  // namespace gpucrypt
