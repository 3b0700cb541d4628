// Runs a program on the host, a warp at a time.
#include <algorithm>
#include <cstring>

#include "kernels/runtime/entropy.hpp"
#include "kernels/runtime/stream.hpp"
#include "kernels/target/host_warp.hpp"

namespace gpucrypt {
namespace {

/// Zeroed, aligned memory that wipes itself.
class HostBuffer {
 public:
  explicit HostBuffer(std::size_t bytes) : lines_(divide_up(bytes, sizeof(Line)) + 1) {}
  HostBuffer(const HostBuffer&) = delete;
  HostBuffer& operator=(const HostBuffer&) = delete;
  ~HostBuffer() { explicit_bzero(lines_.data(), lines_.size() * sizeof(Line)); }

  Byte* data() { return reinterpret_cast<Byte*>(lines_.data()); }

 private:
  struct alignas(128) Line {
    Byte bytes[128];
  };

  std::vector<Line> lines_;
};

}  // namespace

void run_on_host(const Step& step, const Batch& batch) {
  const int blocks = static_cast<int>(step.grid.blocks(batch.items, kWarpLanes));
  HostBuffer shared(step.grid.shared_bytes);
  for (int part = 0; part < step.grid.parts; ++part) {
    for (int block = 0; block < blocks; ++block) {
      host_warp::run([&](int lane) {
        step.on_host(step.stage.data(), batch,
                     Thread{.index = block * kWarpLanes + lane,
                            .count = blocks * kWarpLanes,
                            .part = part,
                            .in_block = lane,
                            .block_threads = kWarpLanes,
                            .shared = shared.data()});
      });
    }
  }
}

void run_on_host(const Program& program, const Segment& segment) {
  const std::size_t capacity = round_up<std::size_t>(segment.count, kHostTileItems);
  HostBuffer inputs(capacity * program.input_bytes);
  HostBuffer outputs(capacity * program.output_bytes);
  HostBuffer scratch(capacity * program.scratch_bytes);
  std::vector<Status> statuses(capacity, Status::unwritten);
  const std::vector<const Byte*> constants(capacity / kHostTileItems, segment.constants);

  std::copy_n(segment.inputs, segment.count * program.input_bytes, inputs.data());
  const Batch batch{.tile_constants = constants.data(),
                    .inputs = inputs.data(),
                    .outputs = outputs.data(),
                    .statuses = statuses.data(),
                    .scratch = scratch.data(),
                    .input_bytes = program.input_bytes,
                    .output_bytes = program.output_bytes,
                    .tile_items = kHostTileItems,
                    .items = static_cast<int>(segment.count),
                    .capacity = static_cast<int>(capacity),
                    .entropy = draw_entropy()};
  for (const Step& step : program.steps) run_on_host(step, batch);
  std::copy_n(outputs.data(), segment.count * program.output_bytes, segment.outputs);
  std::copy_n(statuses.data(), segment.count, segment.statuses);
}

}  // namespace gpucrypt
