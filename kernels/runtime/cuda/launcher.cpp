#include "kernels/runtime/cuda/launcher.hpp"

#include <algorithm>
#include <cstring>

#include "kernels/runtime/clock.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt::cuda {
namespace {

std::size_t padded(std::size_t items) { return round_up<std::size_t>(items, kGpuTileItems); }

/// Byte offsets in a launch's memory, after the tiles' pointers to their constants. The staging buffer has
/// the same layout without the scratch, so one copy goes each way.
struct Offsets {
  std::size_t items = 0;
  std::size_t capacity = 0;
  std::size_t inputs, outputs, statuses, scratch, end;

  Offsets(const Program& program, std::span<const Segment> segments, bool has_outputs) {
    for (const Segment& segment : segments) {
      items = capacity + segment.count;
      capacity = padded(items);
    }
    const auto after = [](std::size_t start, std::size_t bytes) {
      return round_up<std::size_t>(start + bytes, 512);
    };
    inputs = after(0, capacity / kGpuTileItems * sizeof(Byte*));
    outputs = after(inputs, capacity * program.input_bytes);
    statuses = after(outputs, has_outputs ? capacity * program.output_bytes : 0);
    scratch = after(statuses, capacity);
    end = after(scratch, capacity * program.scratch_bytes);
  }
};

void gather(const Program& program, std::span<const Segment> segments, const Offsets& offsets,
            Byte* staging) {
  auto* tile = reinterpret_cast<const Byte**>(staging);
  Byte* input = staging + offsets.inputs;
  for (const Segment& segment : segments) {
    const std::size_t used = segment.count * program.input_bytes;
    const std::size_t whole = padded(segment.count) * program.input_bytes;
    tile = std::fill_n(tile, padded(segment.count) / kGpuTileItems, segment.constants);
    std::memcpy(input, segment.inputs, used);
    std::memset(input + used, 0, whole - used);
    input += whole;
  }
}

void scatter(const Program& program, std::span<const Segment> segments, const Offsets& offsets,
             const Byte* staging) {
  std::size_t first = 0;
  for (const Segment& segment : segments) {
    std::copy_n(staging + offsets.outputs + first * program.output_bytes,
                segment.count * program.output_bytes, segment.outputs);
    std::memcpy(segment.statuses, staging + offsets.statuses + first, segment.count);
    first += padded(segment.count);
  }
}

}  // namespace

Launcher::Launcher() {
  check(cudaEventRecord(clock_event_.get(), stream_.get()), "start a timer");
  check(cudaStreamSynchronize(stream_.get()), "start a timer");
  clock_ = now();
}

LaunchTimes Launcher::run(const Program& program, std::span<const Segment> segments, Byte* destination) {
  const Offsets offsets(program, segments, destination == nullptr);
  Byte* const memory = memory_.reserve(offsets.end);
  Byte* const staging = staging_.reserve(offsets.scratch);
  used_of_memory_ = std::max(used_of_memory_, offsets.end);
  used_of_staging_ = std::max(used_of_staging_, offsets.scratch);
  gather(program, segments, offsets, staging);

  const Batch batch{.tile_constants = reinterpret_cast<const Byte* const*>(memory),
                    .inputs = memory + offsets.inputs,
                    .outputs = destination != nullptr ? destination : memory + offsets.outputs,
                    .statuses = reinterpret_cast<Status*>(memory + offsets.statuses),
                    .scratch = memory + offsets.scratch,
                    .input_bytes = program.input_bytes,
                    .output_bytes = program.output_bytes,
                    .tile_items = kGpuTileItems,
                    .items = static_cast<int>(offsets.items),
                    .capacity = static_cast<int>(offsets.capacity),
                    .entropy = draw_entropy()};
  cudaStream_t stream = stream_.get();
  const auto mark = [stream](const Event& event) {
    check(cudaEventRecord(event.get(), stream), "set a timer");
  };

  mark(started_);
  check(cudaMemcpyAsync(memory, staging, offsets.outputs, cudaMemcpyHostToDevice, stream), "copy to the GPU");
  // Outputs start as zeros, as they do on the host.
  check(cudaMemsetAsync(batch.outputs, 0, offsets.statuses - offsets.outputs, stream), "clear the outputs");
  check(cudaMemsetAsync(batch.statuses, static_cast<int>(Status::unwritten),
                        offsets.scratch - offsets.statuses, stream),
        "clear the statuses");
  mark(uploaded_);
  for (const Step& step : program.steps) launch(step, batch);
  mark(computed_);
  check(cudaMemcpyAsync(staging + offsets.outputs, memory + offsets.outputs,
                        offsets.scratch - offsets.outputs, cudaMemcpyDeviceToHost, stream),
        "copy from the GPU");
  mark(downloaded_);
  check(cudaEventSynchronize(downloaded_.get()), "run a kernel");

  if (destination == nullptr) scatter(program, segments, offsets, staging);
  return read_times();
}

void Launcher::wipe() {
  if (!has_remains()) return;
  check(cudaMemsetAsync(memory_.reserve(used_of_memory_), 0, used_of_memory_, stream_.get()), "wipe memory");
  explicit_bzero(staging_.reserve(used_of_staging_), used_of_staging_);
  check(cudaStreamSynchronize(stream_.get()), "wipe memory");
  used_of_memory_ = used_of_staging_ = 0;
}

void Launcher::launch(const Step& step, Batch batch) {
  if (step.grid.shared_bytes > 48 << 10) allow_all_shared_memory(step.on_gpu);
  void* arguments[] = {const_cast<Byte*>(step.stage.data()), &batch};
  const dim3 blocks(step.grid.blocks(batch.items, step.block_threads), step.grid.parts);
  check(cudaLaunchKernel(step.on_gpu, blocks, dim3(step.block_threads), arguments, step.grid.shared_bytes,
                         stream_.get()),
        "launch a kernel");
}

LaunchTimes Launcher::read_times() {
  LaunchTimes times{};
  times.started = clock_ + seconds_between(clock_event_, started_);
  times.uploaded = times.started + seconds_between(started_, uploaded_);
  times.computed = times.uploaded + seconds_between(uploaded_, computed_);
  times.downloaded = times.computed + seconds_between(computed_, downloaded_);
  clock_ = times.downloaded;
  std::swap(clock_event_, downloaded_);
  return times;
}

}  // namespace gpucrypt::cuda
