// The command, key and records with which a user would make a kernel run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/engine/kernel.hpp"
#include "core/families/kem/problem.hpp"

namespace gpucrypt::cli {

struct CommandLine {
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string>> options;  ///< Without --key. A flag has no value.
  std::string_view operation;                                     ///< If the command has several.

  /// For people, with "N" for each integer.
  std::string text() const;
};

struct Workload {
  CommandLine command;
  std::string key;  ///< The file for --key, if the commands take one.

  /// Makes a record's random fields, without its braces.
  std::function<std::string(TestValues&)> fields;

  /// If set, this runs on those fields first, and its results are the records.
  std::optional<CommandLine> preparation;
  bool keeps_fields = false;  ///< The records have the random fields too.

  std::string new_key;  ///< For --to.
  /// If set, the results are random, and are compared once this has run on them with `new_key`.
  std::optional<CommandLine> reversal;
};

std::optional<Workload> workload_for(const Kernel& kernel);
/// With one key of ML-KEM or X-Wing.
Workload kem_workload(const PostQuantumType& type, KemTask task);

}  // namespace gpucrypt::cli
