// What the command line says about the input.
#pragma once

#include <functional>
#include <optional>

#include "core/frontends/formats/syntax/naming.hpp"
#include "core/plumbing/files/output_path.hpp"
#include "core/plumbing/text/encoding.hpp"

namespace gpucrypt {

enum class InputFormat { automatic, jsonl, json, lines, files, checksums, csv, binary };

struct Shard {
  std::uint64_t index;
  std::uint64_t count;
};

/// What the command takes only for the whole job, though a record might give it as an instruction.
struct Setting {
  std::string_view name;  ///< With hyphens, as an option's.
  /// False for a value that asks for something else than the job does.
  std::function<bool(std::string_view)> agrees_with;
  std::string fault;  ///< What is wrong then, and what to do.
};

struct InputOptions {
  std::string path = "-";
  InputFormat format = InputFormat::automatic;
  /// Without one, bytes are base64, and a value that may be hex fails.
  std::optional<Encoding> encoding;
  bool nul_separated = false;
  bool keeps_blank_lines = false;
  bool job_items = false;  ///< `path` is a job file, and the records are its "items" array.
  std::optional<Shard> shard;
  std::optional<char> separator;
  std::vector<std::string> columns;    ///< The names in place of a header, for a table that has none.
  std::size_t width = 0;               ///< Of a binary record.
  std::optional<bool> signed_records;  ///< Whether those are in two's complement, if an option says.
  std::optional<int> fraction_bits;    ///< Of the signed field.
  Naming naming;
  std::optional<std::string> hint_without_header;  ///< For a command that has no --field.

  /// Files that the job will replace, and that no record may name, by itself or with one of the suffixes.
  WrittenFiles outputs;
  std::vector<std::string_view> path_suffixes = {""};

  std::vector<Setting> settings;
};

}  // namespace gpucrypt
