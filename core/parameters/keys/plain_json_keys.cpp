#include "core/parameters/keys/plain_json_keys.hpp"

#include <fmt/format.h>

#include <map>

#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/pem_key.hpp"
#include "core/plumbing/support/names.hpp"
#include "core/plumbing/text/integer_text.hpp"
#include "core/plumbing/text/json_members.hpp"

namespace gpucrypt {
namespace {

using WrittenNumbers = std::map<std::string, SecretBytes>;

/// Takes the members whose names are one letter.
void collect_numbers(std::string_view object, bool is_outermost, WrittenNumbers& numbers) {
  JsonMembers json;
  if (!object.starts_with('{') || json.parse_copy(object) != JsonMembers::Fault::none) return;
  for (const auto& [name, written] : json.members()) {
    const std::string loose = loose_name(name);
    if (is_outermost && (loose == "publickey" || loose == "privatekey"))
      collect_numbers(written, false, numbers);
    const std::optional<JsonValue> value = loose.size() == 1 ? json.value_of(written) : std::nullopt;
    if (!value) continue;
    const auto [entry, is_new] = numbers.try_emplace(loose, value->text.begin(), value->text.end());
    if (!is_new && as_text(entry->second) != value->text)
      throw NoKey("this JSON gives one name to two values");
  }
}

Key paillier_key_of(const WrittenNumbers& numbers) {
  const auto number = [&](const std::string& name) {
    return parse_integer(as_text(numbers.at(name)), 2 * kMaxPaillierBits, name);
  };
  const bool is_private = numbers.contains("p") && numbers.contains("q");
  const Integer n = numbers.contains("n") ? number("n") : Integer(number("p") * number("q"));
  if (numbers.contains("g") && number("g") != n + 1) throw JobError("the Paillier key's g is not n + 1");
  if (is_private) return {.material = make_paillier_key(n, number("p"), number("q"))};
  return {.material = make_paillier_key(n)};
}

}  // namespace

std::vector<Key> read_certificate_map(std::string_view text) {
  JsonMembers json;
  if (!text.starts_with('{') || json.parse_copy(text) != JsonMembers::Fault::none) return {};
  std::vector<Key> keys;
  for (const auto& [name, written] : json.members()) {
    const std::optional<JsonValue> value = json.value_of(written);
    if (!value || value->kind != JsonValue::Kind::string) return {};
    std::vector<Key> found = read_public_pem_keys(value->text);
    if (found.size() != 1) return {};
    keys.push_back(std::move(found.front()));
    keys.back().jwk_id = name;
    keys.back().in_set = true;
  }
  return keys;
}

std::optional<Key> read_paillier_numbers(std::string_view text) {
  WrittenNumbers numbers;
  collect_numbers(text, true, numbers);
  // Other JSON has such names too, but no such lengths. With e or d, it is RSA.
  constexpr std::size_t kLeastDigits = 64;
  const auto is_long = [&](const std::string& name) {
    return numbers.contains(name) && numbers[name].size() >= kLeastDigits;
  };
  if (!(is_long("n") || (is_long("p") && is_long("q"))) || numbers.contains("e") || numbers.contains("d"))
    return std::nullopt;
  try {
    return paillier_key_of(numbers);
  } catch (const ItemError& error) {
    throw JobError(fmt::format("the Paillier key's {}", error.what()));
  }
}

}  // namespace gpucrypt
