// The streaming, ordered, bounded pipeline.
//
// Each worker takes the next block, carries it through packing, the kernel and formatting, waits for its
// turn, and writes it. Nothing is queued, so memory is one block to a worker however long the job is, and
// stages overlap because workers are at different ones.
#pragma once

#include <functional>

#include "core/engine/block_worker.hpp"
#include "core/engine/scheduler.hpp"
#include "core/formats/output.hpp"

namespace gpucrypt {

struct Progress {
  Tally tally;
  std::uint64_t input_bytes = 0;
  std::optional<std::uint64_t> total_bytes;
};

struct Pipeline {
  const Operation& operation;
  const RecordOptions& options;
  Engine& engine;
  Scheduler& scheduler;
  RecordReader& reader;
  Output& output;

  /// Called after each block is written, by one thread at a time. May be empty.
  std::function<void(const Progress&)> on_progress;

  /// Runs from the first record without a result to the end of the input, or with `fail_fast` to the first
  /// failure. If a block throws, all blocks before it are written, none after it, and this throws too.
  Tally run();
};

}  // namespace gpucrypt
