// One run of a batch command from a file or pipe to another, with its report.
#pragma once

#include <functional>

#include "core/engine/engine.hpp"
#include "core/frontends/formats/sinks/output.hpp"
#include "core/frontends/formats/sinks/writer.hpp"
#include "core/frontends/formats/sources/input_options.hpp"

namespace gpucrypt {

struct Progress {
  Tally tally;
  std::uint64_t input_bytes = 0;
  std::optional<std::uint64_t> total_bytes;
};

struct FileJob {
  InputOptions input;
  OutputOptions output;
  /// Without one, a table gives a table and anything else JSON Lines.
  std::optional<OutputFormat> format;
  /// What the output's name says. A name in .csv leaves a semicolon or a bar as it is.
  std::optional<char> named_separator;
  ResultStyle style;
  RunOptions run;
  /// Called after each block is written, by one thread at a time. May be empty.
  std::function<void(const Progress&)> on_progress;
};

/// The bytes of each binary result, or zero if they vary.
std::size_t width_of(std::span<const ResultField> results);

/// Runs from the first record without a result to the end of the input, or to a failure that stops the job.
/// The report lacks the command. Throws a JobError or a GpuError if the job cannot run or finish.
Report run_file_job(Engine& engine, Prepared& prepared, const Schema& schema, const FileJob& job);
/// The same for `count` empty records, and no input.
Report run_counted_job(Engine& engine, Prepared& prepared, std::size_t count, const FileJob& job);
/// The same for an operation whose state is `Totals`. It writes those, unless a record fails.
Report run_file_sum(Engine& engine, Prepared& prepared, const Schema& schema, FileJob job);

}  // namespace gpucrypt
