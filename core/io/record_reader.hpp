// Cuts the input into blocks of whole records. This is the serial part of parsing, so it does little else.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/support/bytes.hpp"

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

/// Reused from one read to the next, so that its memory is too.
struct Block {
  /// The number of records.
  std::size_t size() const;

  /// How much of the input the block covers.
  std::size_t input_bytes = 0;

  /// The reader had to wait for a slow producer before or during this block.
  bool starved = false;
};

class RecordReader {
 public:
  /// Opens the input and reads nothing yet. Throws a JobError.
  explicit RecordReader(const InputOptions& options);

  /// Reads at least one record: up to `max_records`, and little beyond `max_bytes`. Hands over what it has
  /// when a pipe runs dry. Returns false at the end of the input or after `cancel`. Where the input is broken
  /// beyond recovery, first returns the records before that place and then throws a JobError.
  bool read(Block& block, std::size_t max_records, std::size_t max_bytes);

  /// Ends a `read` that waits on a pipe, and all later ones. Any thread may call it.
  void cancel();

  /// The bytes to read in all, if the input is a regular file.
  std::optional<std::uint64_t> total_bytes() const;
};

}  // namespace gpucrypt
