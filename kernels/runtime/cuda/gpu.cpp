#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>

#include "kernels/runtime/cuda/launcher.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {
namespace {

using cuda::check;

/// A driver cannot be used in the child of a process that has started it.
void require_unforked() {
  static const pid_t first_user = ::getpid();
  if (::getpid() != first_user) {
    throw GpuError(
        "CUDA was started before fork, so this process cannot use it; start workers by spawning, or use the "
        "CPU");
  }
}

class CudaGpu final : public Gpu {
 public:
  explicit CudaGpu(GpuInfo info) : info_(std::move(info)) {
    const cuda::DeviceScope scope(info_.index);
    scope.require_selected();
    for (int i = 0; i < kStreams; ++i) idle_.push_back(&launchers_.emplace_back());
  }
  CudaGpu(const CudaGpu&) = delete;
  CudaGpu& operator=(const CudaGpu&) = delete;
  ~CudaGpu() override {
    const cuda::DeviceScope scope(info_.index);
    launchers_.clear();
  }

  const GpuInfo& info() const override { return info_; }

  Constants upload(std::span<const Byte> constants, std::span<const TableFilling> tables) override {
    const cuda::DeviceScope scope(info_.index);
    scope.require_selected();
    const std::shared_ptr<cuda::Buffer> buffer(new cuda::Buffer(cuda::Buffer::Memory::device),
                                               [index = info_.index, owner = ::getpid()](cuda::Buffer* old) {
                                                 if (::getpid() != owner) return;
                                                 const cuda::DeviceScope its_scope(index);
                                                 delete old;
                                               });
    Byte* copy = buffer->reserve(tables.empty() ? constants.size() : tables.back().end());
    check(cudaMemcpy(copy, constants.data(), constants.size(), cudaMemcpyHostToDevice), "copy to the GPU");
    check(cudaStreamSynchronize(nullptr), "copy to the GPU");  // the launchers' streams do not wait for it
    for (const TableFilling& table : tables) {
      const Segment all{copy, table.inputs.data(), nullptr, nullptr, table.items()};
      borrow()->run(table.program, {&all, 1}, copy + table.offset);
    }
    return {buffer, copy};
  }

  void wipe() override {
    const std::scoped_lock lock(mutex_);
    if (std::ranges::none_of(idle_, &cuda::Launcher::has_remains)) return;
    const cuda::DeviceScope scope(info_.index);
    scope.require_selected();
    for (cuda::Launcher* launcher : idle_) launcher->wipe();
  }

  LaunchTimes run(const Program& program, std::span<const Segment> segments) override {
    const cuda::DeviceScope scope(info_.index);
    scope.require_selected();
    return borrow()->run(program, segments);
  }

 private:
  using Borrowed = std::unique_ptr<cuda::Launcher, std::function<void(cuda::Launcher*)>>;

  /// Takes the launcher that was used last, so that a small job grows only one set of buffers.
  Borrowed borrow() {
    std::unique_lock lock(mutex_);
    returned_.wait(lock, [this] { return !idle_.empty(); });
    cuda::Launcher* const launcher = idle_.back();
    idle_.pop_back();
    return {launcher, [this](cuda::Launcher* used) {
              const std::scoped_lock its_lock(mutex_);
              idle_.push_back(used);
              returned_.notify_one();
            }};
  }

  GpuInfo info_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::list<cuda::Launcher> launchers_;
  std::vector<cuda::Launcher*> idle_;
};

}  // namespace

std::vector<GpuInfo> list_gpus() {
  require_unforked();
  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  if (result == cudaErrorInsufficientDriver) {
    const std::string needed = "CUDA " + std::to_string(CUDART_VERSION / 1000);
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
      throw GpuError("no NVIDIA driver for " + needed + " is installed");
    throw GpuUnusable("the NVIDIA driver is for CUDA " + std::to_string(driver / 1000) +
                      ", and this build needs one for " + needed + "; update the driver");
  }
  if (result != cudaSuccess && result != cudaErrorNoDevice)
    throw GpuUnusable(std::string("the NVIDIA driver cannot start: ") + cudaGetErrorString(result));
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
