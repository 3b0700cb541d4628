// The streaming, ordered, bounded pipeline.
//
// Each worker claims the next block, carries it through the source, the operation and the sink, waits for its
// turn, and delivers it. Nothing is queued, so memory is one block to a worker however long the job is, and
// stages overlap because workers are at different ones.
#pragma once

#include <stop_token>

#include "core/engine/feed.hpp"
#include "core/engine/operation.hpp"
#include "core/engine/scheduler.hpp"

namespace gpucrypt {

struct Pipeline {
  const Operation& operation;
  KernelSet& kernels;
  Meters& meters;
  Scheduler& scheduler;
  Feed& feed;
  JobState* state;  ///< May be null.
  std::stop_token stop;

  /// Runs until the feed ends or wants no more. If a block throws, all items before the fault are delivered,
  /// none after it, and this throws too.
  void run();
};

}  // namespace gpucrypt
