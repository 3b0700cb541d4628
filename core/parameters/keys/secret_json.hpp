// JSON whose strings are secrets.
#pragma once

#include <simdjson.h>

#include <string_view>

namespace gpucrypt {

/// Wipes its copy of the strings.
class SecretJson {
 public:
  /// Throws a JobError that gives the place of a syntax error, and quotes nothing.
  explicit SecretJson(std::string_view text);

  simdjson::dom::element root() const { return root_; }

 private:
  struct WipingParser : simdjson::dom::parser {
    std::size_t text_bytes = 0;
    ~WipingParser();
  };

  WipingParser parser_;
  simdjson::dom::element root_;
};

}  // namespace gpucrypt
