// Where results go: standard output, a device or pipe, or a file that gets its name only when it is whole.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "core/files/file.hpp"
#include "core/formats/sidecar.hpp"
#include "core/support/bytes.hpp"

namespace gpucrypt {

struct OutputOptions {
  std::string path = "-";
  bool secret = false;
  bool resume = false;

  /// The input, which the sidecar identifies.
  std::string input_path = "-";

  /// The command, its public keys and the options that decide its results.
  std::string identity;
};

/// Every call throws a JobError that names the path and the cause.
class Output {
 public:
  explicit Output(const OutputOptions& options);

  /// What a resumed job keeps of its earlier run.
  Tally resumed() const { return resumed_; }

  /// Appends whole results, one line for each record. One thread at a time.
  void write(ByteView lines, Tally tally);

  /// Gives the file its final name. Without this call the partial file stays.
  void commit();

 private:
  void start_afresh(const std::optional<JobStamp>& stamp, bool secret);
  void resume(const JobStamp& stamp, bool secret);

  std::string final_path_;  ///< Empty if `file_` is written directly.
  File file_;
  std::optional<Sidecar> sidecar_;
  Tally resumed_;
  std::uint64_t records_ = 0;
  std::chrono::steady_clock::time_point opened_ = std::chrono::steady_clock::now();
};

/// Writes to standard output, and unlike stdio reports a failure.
void print_text(std::string_view text);

/// Replaces `path` with `contents` all at once, or writes straight to a device or pipe.
void write_file_atomically(const std::string& path, ByteView contents);

}  // namespace gpucrypt
