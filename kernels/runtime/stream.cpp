#include "kernels/runtime/stream.hpp"

#include <algorithm>

#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {

Batch make_batch(Stream& stream, const Program& program, std::size_t items) {
  const auto capacity = round_up<std::size_t>(items, stream.tile_items());
  const auto after = [&](std::size_t start, std::size_t item_bytes) {
    return round_up<std::size_t>(start + capacity * item_bytes, 512);
  };
  const std::size_t outputs = after(0, program.input_bytes);
  const std::size_t statuses = after(outputs, program.output_bytes);
  const std::size_t scratch = after(statuses, 1);
  Byte* const memory = stream.workspace(after(scratch, program.scratch_bytes));
  stream.fill(memory, 0, statuses);
  return {.inputs = memory,
          .outputs = memory + outputs,
          .statuses = reinterpret_cast<Status*>(memory + statuses),
          .scratch = memory + scratch,
          .input_bytes = program.input_bytes,
          .output_bytes = program.output_bytes,
          .tile_items = stream.tile_items(),
          .items = static_cast<int>(items),
          .capacity = static_cast<int>(capacity),
          .entropy = draw_entropy()};
}

LaunchTimes run_on_stream(Stream& stream, const Program& program, const Segment& segment, Byte* destination) {
  Batch batch = make_batch(stream, program, segment.count);
  const std::size_t tiles = batch.capacity / batch.tile_items;
  const std::size_t input_bytes = segment.count * program.input_bytes;
  const std::size_t output_bytes = destination == nullptr ? segment.count * program.output_bytes : 0;

  auto* const constants = reinterpret_cast<const Byte**>(stream.allocate_pinned(tiles * sizeof(Byte*)));
  Byte* const inputs = stream.allocate_pinned(input_bytes);
  Byte* const results = stream.allocate_pinned(output_bytes + segment.count);
  Byte* const tile_constants = stream.allocate(tiles * sizeof(Byte*));
  std::fill_n(constants, tiles, segment.constants);
  std::copy_n(segment.inputs, input_bytes, inputs);
  batch.tile_constants = reinterpret_cast<const Byte* const*>(tile_constants);
  if (destination != nullptr) batch.outputs = destination;

  stream.upload(tile_constants, constants, tiles * sizeof(Byte*));
  stream.upload(const_cast<Byte*>(batch.inputs), inputs, input_bytes);
  stream.fill(batch.statuses, static_cast<Byte>(Status::unwritten), batch.capacity);
  for (const Step& step : program.steps) stream.launch(step, batch);
  stream.download(results, batch.outputs, output_bytes);
  stream.download(results + output_bytes, batch.statuses, segment.count);
  const LaunchTimes times = stream.wait();

  if (destination != nullptr) return times;
  std::copy_n(results, output_bytes, segment.outputs);
  std::memcpy(segment.statuses, results + output_bytes, segment.count);
  return times;
}

}  // namespace gpucrypt
