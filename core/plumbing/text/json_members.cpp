// simdjson's On-Demand parser checks only what it is asked for, and converts numbers to 64 bits. So every
// value is visited, and scalars are taken as raw tokens.
#include "core/plumbing/text/json_members.hpp"

#include <fmt/format.h>
#include <simdjson.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_text.hpp"
#include "core/plumbing/text/known_object.hpp"

namespace gpucrypt {
namespace {

namespace json = simdjson::ondemand;

static_assert(kTextPadding >= simdjson::SIMDJSON_PADDING);

bool is_scalar(std::string_view token) {
  if (token.starts_with('"')) return has_valid_escapes(token);
  return is_json_number(token) || token == "true" || token == "false" || token == "null";
}

}  // namespace

class JsonMembers::Walker {
 public:
  std::vector<JsonMember> members;

  Fault parse(std::string_view text) {
    members.clear();
    unescaped_size_ = 0;
    text_size_ = text.size();
    escapes_ = false;
    if (known_.match(text, members)) return Fault::none;
    escapes_ = text.find('\\') != std::string_view::npos;
    too_deep_ = false;
    const auto error = parser_.iterate(text.data(), text.size(), text.size() + kTextPadding).get(document_);
    if (error == simdjson::MEMALLOC) throw std::bad_alloc();
    if (error == simdjson::UTF8_ERROR) return Fault::not_utf8;
    if (error != simdjson::SUCCESS || !walk_root(text)) return too_deep_ ? Fault::too_deep : Fault::syntax;
    if (!escapes_ && text.front() == '{') known_.offer(text, members);
    return Fault::none;
  }

  /// Unescapes into our own memory, since simdjson does not wipe its own. The quotes are next to `contents`.
  std::optional<std::string_view> unescape(std::string_view contents) {
    if (!escapes_ || contents.find('\\') == std::string_view::npos) return contents;
    if (unescaped_size_ == 0) unescaped_.resize(text_size_ + kTextPadding);
    Byte* end = &unescaped_[unescaped_size_];
    std::string_view plain;
    if (parser_.unescape(json::raw_json_string(as_bytes(contents).data()), end).get(plain))
      return std::nullopt;
    unescaped_size_ += plain.size();
    return plain;
  }

 private:
  bool walk_root(std::string_view text) {
    if (text.front() == '{') {
      json::object object;
      return !document_.get_object().get(object) && walk_object(object, 1) && at_end();
    }
    if (text.front() == '[') {
      json::array array;
      return !document_.get_array().get(array) && walk_array(array, 1) && at_end();
    }
    std::string_view token;
    return !document_.raw_json_token().get(token) && token.size() == text.size() && is_scalar(token);
  }

  bool at_end() { return document_.current_location().error() == simdjson::OUT_OF_BOUNDS; }

  bool walk_object(json::object& object, int depth) {
    for (auto entry : object) {
      json::field field;
      if (std::move(entry).get(field)) return false;
      const std::string_view name = name_of(field);
      std::string_view written;
      if ((escapes_ && !has_valid_escapes(name)) || !walk(field.value(), depth, written)) return false;
      if (depth == 1) members.push_back({unescape(name).value_or(name), written});
    }
    return true;
  }

  bool walk_array(json::array& array, int depth) {
    for (auto entry : array) {
      json::value element;
      std::string_view written;
      if (entry.get(element) || !walk(element, depth, written)) return false;
    }
    return true;
  }

  /// `depth` containers are open around `value`.
  bool walk(json::value& value, int depth, std::string_view& written) {
    written = trim_end(value.raw_json_token());
    if (written.starts_with('"'))
      return !value.get_raw_json_string().error() && (!escapes_ || is_scalar(written));
    if (written != "{" && written != "[") return is_scalar(written);

    too_deep_ = depth == kMaxJsonDepth;
    const char* next = nullptr;
    if (too_deep_ || !walk_container(value, written == "{", depth + 1)) return false;
    if (document_.current_location().get(next)) return false;
    written = trim_end({written.data(), next});
    return true;
  }

  bool walk_container(json::value& value, bool is_object, int depth) {
    json::object object;
    json::array array;
    return is_object ? !value.get_object().get(object) && walk_object(object, depth)
                     : !value.get_array().get(array) && walk_array(array, depth);
  }

  /// Only a colon and spaces lie between a name's closing quote and its value.
  static std::string_view name_of(json::field& field) {
    const std::string_view before_value(field.key().raw(), field.value().raw_json_token().data());
    return before_value.substr(0, before_value.rfind('"'));
  }

  KnownObject known_;
  json::parser parser_;
  json::document document_;
  SecretBytes unescaped_;
  std::size_t unescaped_size_ = 0;
  std::size_t text_size_ = 0;
  bool escapes_ = false;
  bool too_deep_ = false;
};

JsonMembers::JsonMembers() : walker_(std::make_unique<Walker>()) {}

JsonMembers::~JsonMembers() = default;

JsonMembers::Fault JsonMembers::parse(std::string_view text) { return walker_->parse(text); }

JsonMembers::Fault JsonMembers::parse_copy(std::string_view text) {
  copy_.clear();
  copy_.append(trim(text));
  std::fill_n(copy_.room(kTextPadding), kTextPadding, ' ');
  return parse(copy());
}

std::string_view JsonMembers::require_object(std::string_view text, std::string_view field) {
  const Fault fault = parse_copy(text);
  if (!copy().starts_with('{'))
    throw ItemError(ErrorCode::bad_record, fmt::format("{}: must be a JSON object", field));
  if (fault == Fault::none) return trim(text);
  if (fault == Fault::too_deep) {
    throw ItemError(ErrorCode::limit_exceeded,
                    fmt::format("{}: nested beyond the limit of {} levels", field, kMaxJsonDepth));
  }
  throw ItemError(ErrorCode::bad_json,
                  fmt::format("{}: not valid JSON: {}", field,
                              fault == Fault::not_utf8 ? "it is not UTF-8" : explain_bad_json(copy())));
}

std::span<const JsonMember> JsonMembers::members() const { return walker_->members; }

std::optional<JsonValue> JsonMembers::value_of(std::string_view written) {
  switch (written.front()) {
    case '{': return JsonValue{JsonValue::Kind::object, written};
    case '[': return JsonValue{JsonValue::Kind::array, written};
    case 't':
    case 'f': return JsonValue{JsonValue::Kind::boolean, written};
    case 'n': return JsonValue{JsonValue::Kind::null, written};
    case '"': break;
    default: return JsonValue{JsonValue::Kind::number, written};
  }
  const std::optional<std::string_view> contents = walker_->unescape(written.substr(1, written.size() - 2));
  return contents ? std::optional(JsonValue{JsonValue::Kind::string, *contents}) : std::nullopt;
}

}  // namespace gpucrypt
