// A stand-in GPU, which runs the host build of every stage in memory of its own, and fails on demand.
#pragma once

#include <atomic>
#include <deque>
#include <utility>

#include "core/plumbing/support/bytes.hpp"
#include "kernels/runtime/clock.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt::test {

class HostGpu final : public Gpu {
 public:
  struct Hooks {
    /// Sees each launch's number and the bytes of its workspace before it runs, and may throw.
    std::function<void(int launch, std::size_t bytes)> before_launch = [](int, std::size_t) {};
    /// May spoil what a stage has done.
    std::function<void(const Step&, const Batch&)> after_step = [](const Step&, const Batch&) {};
  };

  HostGpu(int index, Hooks hooks) : info_{.index = index, .name = "stand-in"}, hooks_(std::move(hooks)) {}

  const GpuInfo& info() const override { return info_; }

  Constants upload(std::span<const Byte> constants, std::span<const TableFilling> /*tables*/) override {
    return {Constants(), constants.data()};
  }
  std::shared_ptr<Byte> allocate_for_caller(std::size_t bytes) override {
    const auto memory = std::make_shared<std::vector<Byte>>(bytes + 1);
    return {memory, memory->data()};
  }
  void await_caller(const void* /*memory*/) override {}
  Borrowed borrow() override { return {new HostStream(*this), std::default_delete<Stream>()}; }

  /// All that has been copied to the host.
  std::atomic<std::size_t> downloaded = 0;

 private:
  /// Its work is done only by `wait`, and new memory holds rubbish, so that what is read too soon shows.
  class HostStream final : public Stream {
   public:
    explicit HostStream(HostGpu& gpu) : gpu_(gpu) {}

    int tile_items() const override { return kHostTileItems; }

    Byte* allocate(std::size_t bytes) override {
      Line rubbish;
      std::ranges::fill(rubbish.bytes, 0xA5);
      return memory_.emplace_back(bytes / sizeof(Line) + 1, rubbish).front().bytes;
    }
    Byte* allocate_pinned(std::size_t bytes) override { return allocate(bytes); }
    Byte* workspace(std::size_t bytes) override {
      gpu_.hooks_.before_launch(gpu_.launches_++, bytes);
      Byte* const memory = allocate(bytes);
#ifdef GC_CHECKED
      // The items that pad a launch skip some stages, and later ones' contracts count on zeros from those.
      std::memset(memory, 0, bytes);
#endif
      return memory;
    }

    void upload(void* to, const void* pinned, std::size_t bytes) override {
      queue_.emplace_back([=] { std::memcpy(to, pinned, bytes); });
    }
    void download(void* pinned, const void* from, std::size_t bytes) override {
      download_rows(pinned, from, bytes, bytes, 1);
    }
    void download_rows(void* pinned, const void* from, std::size_t stride, std::size_t width,
                       std::size_t rows) override {
      gpu_.downloaded += width * rows;
      queue_.emplace_back([=] {
        for (std::size_t row = 0; row < rows; ++row)
          copy_to({static_cast<const Byte*>(from) + row * stride, width},
                  static_cast<Byte*>(pinned) + row * width);
      });
    }
    void fill(void* memory, Byte value, std::size_t bytes) override {
      queue_.emplace_back([=] { std::memset(memory, value, bytes); });
    }
    void launch(const Step& step, const Batch& batch) override {
      queue_.emplace_back([this, step, batch] {
        run_on_host(step, batch);
        gpu_.hooks_.after_step(step, batch);
      });
    }

    LaunchTimes wait() override {
      const double start = now();
      for (const auto& work : std::exchange(queue_, {})) work();
      return {start, start, now(), now()};
    }

   private:
    struct alignas(256) Line {
      Byte bytes[256];
    };

    HostGpu& gpu_;
    std::deque<std::vector<Line>> memory_;
    std::vector<std::function<void()>> queue_;
  };

  GpuInfo info_;
  Hooks hooks_;
  std::atomic<int> launches_ = 0;
};

}  // namespace gpucrypt::test
