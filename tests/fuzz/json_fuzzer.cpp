// Our use of simdjson takes the same texts as nlohmann-json, and finds the same strings in them.
#include <nlohmann/json.hpp>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_members.hpp"
#include "core/plumbing/text/json_text.hpp"
#include "core/plumbing/text/value_scanner.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

void compare_strings(JsonMembers& ours, const nlohmann::json& theirs) {
  if (theirs.size() != ours.members().size()) return;  // A name is given twice.
  for (const JsonMember& member : ours.members()) {
    const nlohmann::json& expected = theirs.at(std::string(member.name));
    const std::optional<JsonValue> value = ours.value_of(member.written);
    require(value && (value->kind == JsonValue::Kind::string) == expected.is_string(), "both find a string");
    if (value && expected.is_string()) require(expected == std::string(value->text), "strings are equal");
    Buffer compact;
    compact_json(member.written, compact);
    require(nlohmann::json::parse(as_text(compact.view())) == expected, "a value is whole");
  }
}

}  // namespace

void fuzz(std::string_view input) {
  static JsonMembers ours;
  const std::string padded = std::string(trim(input)) + std::string(kTextPadding, ' ');
  const std::string_view text(padded.data(), padded.size() - kTextPadding);
  const JsonMembers::Fault fault = ours.parse(text);
  if (fault == JsonMembers::Fault::syntax) require(!explain_bad_json(text).empty(), "a fault has a cause");
  if (fault == JsonMembers::Fault::none) require(ValueScanner().scan(text) == text.size(), "the ends agree");

  // nlohmann-json ends at a NUL, skips a byte-order mark, and refuses huge numbers and lone surrogates.
  if (fault == JsonMembers::Fault::too_deep || contains(text, {"\0", 1}) || text.starts_with('\xEF')) return;
  try {
    const nlohmann::json theirs = nlohmann::json::parse(text);
    require(fault == JsonMembers::Fault::none, "valid JSON is taken");
    if (theirs.is_object()) compare_strings(ours, theirs);
  } catch (const nlohmann::json::exception& error) {
    if (contains(error.what(), "number overflow") || contains(error.what(), "surrogate")) return;
    require(fault != JsonMembers::Fault::none, "invalid JSON is refused");
  }
}

}  // namespace gpucrypt
