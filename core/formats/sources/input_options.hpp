// What the command line says about the input.
#pragma once

#include <optional>

#include "core/files/output_path.hpp"
#include "core/formats/syntax/naming.hpp"
#include "core/text/encoding.hpp"

namespace gpucrypt {

enum class InputFormat { automatic, jsonl, json, lines, files, checksums, csv, binary };

struct Shard {
  std::uint64_t index;
  std::uint64_t count;
};

struct InputOptions {
  std::string path = "-";
  InputFormat format = InputFormat::automatic;
  /// Without one, bytes are base64, with a warning if the job's first values all look like hex.
  std::optional<Encoding> encoding;
  bool nul_separated = false;
  bool keeps_blank_lines = false;
  bool job_items = false;  ///< `path` is a job file, and the records are its "items" array.
  std::optional<Shard> shard;
  std::optional<char> separator;
  std::size_t width = 0;               ///< Of a binary record.
  std::optional<bool> signed_records;  ///< Whether those are in two's complement, if an option says.
  Naming naming;

  /// Files that the job will replace, and that no record may name, by itself or with one of the suffixes.
  WrittenFiles outputs;
  std::vector<std::string_view> path_suffixes = {""};

  /// Names that a record might give as an instruction, but that the command takes only for the whole job.
  std::vector<std::string_view> unheeded;
};

}  // namespace gpucrypt
