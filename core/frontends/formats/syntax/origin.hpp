// What results repeat of their records: the one thing that passes from a source straight to a sink.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gpucrypt {

/// A value that is copied to the result: an id, a file's name, or what --keep asks for.
struct Kept {
  enum class Form : std::uint8_t {
    json,  ///< As it was written, on one line.
    cell,  ///< As it was written, quotes and all.
    text,
  };

  std::string_view name;
  std::string_view value;
  Form form;
  int column = -1;  ///< Among the input's kept columns, if the source knows.
};

/// A column that the input has in every record, or is likely to.
struct KeptColumn {
  std::string name;
  std::optional<std::string> cell;  ///< The name as it was written, if the input is a table.
};

struct Origin {
  std::uint64_t line;
  bool is_bytea;  ///< Its bytes are hex after PostgreSQL's \x.
};

/// Is told of each record as it is read. The views last only for the call.
class OriginKeeper {
 public:
  /// If it throws an ItemError, it has still taken note of the record.
  virtual void keep(Origin origin, std::span<const Kept> kept) = 0;

 protected:
  ~OriginKeeper() = default;
};

}  // namespace gpucrypt
