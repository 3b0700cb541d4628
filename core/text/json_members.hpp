// Checks one JSON value through and through, and lists its members. The only user of simdjson.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/formats/record.hpp"

namespace gpucrypt {

struct JsonMember {
  std::string_view name;     ///< Unescaped.
  std::string_view written;  ///< The value as it was written.
};

/// Views last until the next `parse`.
class JsonMembers {
 public:
  enum class Fault { none, syntax, not_utf8, too_deep };

  JsonMembers();
  ~JsonMembers();

  /// `text` has no space at either end, and Block::kPadding readable bytes after it.
  Fault parse(std::string_view text);

  /// Those of an object. After a fault, those before it.
  std::span<const JsonMember> members() const;

  /// `written` is a member's value or the whole text; ask once for each. Empty for a string with half of a
  /// surrogate pair, which stands for no text.
  std::optional<Value> value_of(std::string_view written);

 private:
  class Walker;
  std::unique_ptr<Walker> walker_;
};

}  // namespace gpucrypt
