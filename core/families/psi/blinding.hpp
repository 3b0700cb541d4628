// Takes a list through one of the batch commands, under a party's secret, into a file.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/engine/engine.hpp"
#include "core/families/psi/envelope.hpp"

namespace gpucrypt::psi {

/// Where a step runs.
struct Workshop {
  Engine& engine;
  std::span<const Kernel> kernels;
  RunOptions run;
  /// Is told how many entries are written, by one thread at a time. May be empty.
  std::function<void(std::size_t done, std::size_t all)> on_progress;

  /// Starts the GPU that about so many identifiers will want, while the caller reads them. Any failure is
  /// left for the step to find.
  std::future<void> start_gpu_for(std::uint64_t identifiers) const;
};

struct Blinding {
  BatchCommand command;
  Arguments arguments;
  std::size_t width;  ///< Of a value of the command's main field.
  /// Gives the values from `first` on, as many as `room` has bytes for, there or elsewhere. Any thread may
  /// call it.
  std::function<ByteView(std::size_t first, ByteSpan room)> values;

  /// Writes a file whose entries are the first bytes of each result. Throws a StoppedByItem for a value that
  /// the command refuses.
  Report run(const Header& header, Sink sink, const Workshop& workshop) const;
};

}  // namespace gpucrypt::psi
