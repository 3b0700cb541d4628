// Checks one JSON value through and through, and lists its members.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt {

/// How much may be read beyond a text that is parsed.
inline constexpr std::size_t kTextPadding = 64;

struct JsonValue {
  enum class Kind : std::uint8_t { string, number, object, array, boolean, null };

  Kind kind;
  std::string_view text;  ///< A string's contents, unescaped; anything else as it was written.
};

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

  /// `text` has no space at either end, and kTextPadding readable bytes after it.
  Fault parse(std::string_view text);

  /// The same for any text, of which it keeps a copy without the spaces at its ends.
  Fault parse_copy(std::string_view text);
  std::string_view copy() const { return as_text(copy_.view()); }

  /// Throws an ItemError that starts with `field`, unless `text` is an object. Returns it without outer
  /// spaces.
  std::string_view require_object(std::string_view text, std::string_view field);

  /// Those of an object. After a fault, those before it.
  std::span<const JsonMember> members() const;

  /// `written` is a member's value or the whole text; ask once for each. Empty for a string with half of a
  /// surrogate pair, which stands for no text.
  std::optional<JsonValue> value_of(std::string_view written);

 private:
  class Walker;
  std::unique_ptr<Walker> walker_;
  Buffer copy_;
};

}  // namespace gpucrypt
