// Cuts the input into blocks of whole records. This is the serial part of parsing, so it does little else.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/files/text_source.hpp"
#include "core/formats/block.hpp"
#include "core/formats/hex_watch.hpp"
#include "core/formats/read_ahead.hpp"
#include "core/formats/splitter.hpp"

namespace gpucrypt {

enum class InputFormat { automatic, jsonl, json, lines, files, checksums };

/// Throws a JobError that lists the formats.
InputFormat parse_input_format(std::string_view name);

struct Shard {
  std::uint64_t index;
  std::uint64_t count;
};

struct InputOptions {
  std::string path = "-";
  InputFormat format = InputFormat::automatic;
  bool nul_separated = false;
  bool verbatim_lines = false;  ///< Every line is a record, blank or not, spaces and all.
  bool job_items = false;       ///< `path` is a job file, and the records are its "items" array.
  std::optional<Shard> shard;
};

class RecordReader {
 public:
  /// Opens the input and reads nothing yet. Throws a JobError.
  explicit RecordReader(const InputOptions& options);

  /// Reads at least one record: up to `max_records`, and little beyond `max_bytes`. Hands over what it has
  /// when a pipe runs dry. Returns false at the end of the input or after `cancel`. Where the input is broken
  /// beyond recovery, first returns the records before that place and then throws a JobError.
  bool read(Block& block, std::size_t max_records, std::size_t max_bytes);

  /// After a `read`, starts on up to `blocks` more in the background, if the input is a file of lines.
  /// These limits then hold for those blocks, in place of the ones given to `read`.
  void read_ahead(std::size_t blocks, std::size_t max_records, std::size_t max_bytes);

  /// Passes over the records that a resumed job has done, and returns the bytes that they cover. Throws a
  /// JobError if there are fewer.
  std::uint64_t skip(std::uint64_t records);

  /// Ends a `read` that waits on a pipe, and all later ones. Any thread may call it.
  void cancel();

  /// The bytes to read in all, if the input is a regular file.
  std::optional<std::uint64_t> total_bytes() const;

 private:
  void start();
  Layout detect();
  std::unique_ptr<Splitter> enter_shard(Shard shard);
  std::uint64_t shard_start(std::uint64_t index) const;

  bool take_from_ahead(Block& block);
  void fill(Block& block, std::size_t max_records, std::size_t max_bytes);
  bool split(Block& block, std::size_t max_records, std::size_t max_bytes, bool last);
  void enforce_record_limit(Block& block);
  void forget_split_text(Block& block);
  std::size_t step_size(const Block& block, std::size_t max_records, std::size_t max_bytes) const;

  InputOptions options_;
  TextSource source_;
  ReadAhead ahead_{source_};
  Layout layout_;
  std::unique_ptr<Splitter> splitter_;

  std::uint64_t offset_ = 0;               ///< Where in the input the block's text starts.
  std::uint64_t end_offset_ = UINT64_MAX;  ///< Records from here on belong to later shards.
  std::size_t split_bytes_ = 0;            ///< How much of the block's text is behind the splitter.
  std::size_t usual_record_bytes_ = 256;
  std::uint64_t overlong_offset_ = 0;  ///< Where the last record over the limit starts.

  std::uint64_t records_ = 0;
  HexWatch hex_watch_;
  bool finished_ = false;
  std::optional<std::string> failure_;
};

}  // namespace gpucrypt
