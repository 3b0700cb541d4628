// Where results go: standard output, a device or pipe, or a file that gets its name only when it is whole.
#pragma once

#include <optional>
#include <string>

#include "core/frontends/formats/sinks/sidecar.hpp"
#include "core/plumbing/files/file.hpp"

namespace gpucrypt {

struct OutputOptions {
  std::string path = "-";
  bool secret = false;
  bool resume = false;
  bool can_resume = true;  ///< If not, a job that fails leaves no partial file.
  /// The input, which the sidecar identifies; empty if the job has none.
  std::string input_path = "-";
  /// The command, its public keys and the options that decide its results.
  std::string identity;
  EarlierJob earlier;
};

/// How the results in a partial file are counted. Without a separator or a width, each is a line.
struct ResultFraming {
  std::optional<char> separator;  ///< They are the rows of a table.
  bool is_json = false;
  std::size_t width = 0;  ///< They are binary records.
};

/// Every call throws a JobError that names the path and the cause.
class Output {
 public:
  /// Opens the file, and keeps other jobs from it.
  explicit Output(OutputOptions options);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// As `OutputOptions::secret`. Call it before `begin`, or at any time after `withhold`.
  void make_private();
  /// Keeps the file private until `commit`, since secrets may yet come. One that is resumed may have some
  /// already, and stays private. Call it before `begin`.
  void withhold();

  /// Call once, before `write`. Writes `header`, unless it is there already, and returns what a resumed job
  /// keeps of its earlier run.
  Tally begin(const ResultFraming& framing, std::string_view header);

  /// True if `write` needs to be told `count_nonzero` of its bytes.
  bool needs_nonzero_counts() const { return sidecar_ && framing_.width != 0; }
  /// Appends whole results. One thread at a time.
  void write(ByteView results, Tally tally, std::uint64_t nonzero_bytes);
  /// The same for a job without input, whose file needs no `begin`.
  void append(ByteView bytes) { write(bytes, {}, 0); }

  /// Removes the partial file, of which nothing is worth resuming.
  void abandon();
  /// For a job without records. If the file has earlier results, gives up the partial one, and throws.
  void refuse_to_empty();

  /// Puts the results on the disk, and then their name.
  void commit();

 private:
  void start_afresh();
  Tally resume(Sidecar& sidecar, std::string_view header);

  OutputOptions options_;
  std::string final_path_;  ///< Empty if `file_` is written directly.
  File file_;
  std::optional<JobStamp> stamp_;
  bool resuming_ = false;
  std::optional<mode_t> withheld_mode_;
  ResultFraming framing_;
  std::optional<Sidecar> sidecar_;
  std::uint64_t records_ = 0;
};

}  // namespace gpucrypt
