// Records that are JSON objects, or single JSON values that stand for the main field.
#include <fmt/format.h>

#include "core/frontends/formats/sources/json_shape.hpp"
#include "core/frontends/formats/sources/parser.hpp"
#include "core/frontends/formats/sources/rules.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_text.hpp"

namespace gpucrypt {
namespace {

std::string_view on_one_line(std::string_view json, Arena& arena) {
  const bool container = json.front() == '{' || json.front() == '[';
  if (!container || !contains_any(json, "\n\r\t")) return json;
  Buffer compact;
  compact_json(json, compact);
  return arena.copy(as_text(compact.view()));
}

class JsonParser final : public Parser {
 public:
  explicit JsonParser(const Reading& reading) : reading_(reading) {}

  void parse(std::string_view record, std::uint64_t line, FieldReader& fields,
             std::vector<Kept>& kept) override {
    record = trim(record);
    if (shape_.read(record, fields, kept)) return;
    fields.begin();
    kept.clear();
    if (record.empty()) refuse_record(ErrorCode::missing_field, "record", "a blank line");

    const JsonMembers::Fault fault = json_.parse(record);
    const int ids = collect_kept(fields.draft().arena(), kept);
    if (fault != JsonMembers::Fault::none) refuse_json(fault, record, line);
    if (ids > 1) refuse_record(ErrorCode::bad_record, id_, "given twice");
    if (record.front() == '[')
      refuse_record(ErrorCode::bad_record, "record", "must be an object or one value, not an array");
    if (record.front() != '{') return read_value(main_field_of(reading_.schema), record, fields);
    if (read_members(fields)) shape_.learn(record, json_.members(), uses_);
  }

 private:
  [[noreturn]] void refuse_json(JsonMembers::Fault fault, std::string_view text, std::uint64_t line) const {
    if (fault == JsonMembers::Fault::too_deep) {
      refuse_record(ErrorCode::limit_exceeded, "record",
                    fmt::format("nested beyond the limit of {} levels", kMaxJsonDepth));
    }
    if (fault == JsonMembers::Fault::not_utf8) {
      refuse_record(ErrorCode::bad_json, "record", "not UTF-8, as JSON must be; save the file as UTF-8");
    }
    const std::string message = fmt::format("not valid JSON: {}", explain_bad_json(text));
    // Without line ends to go by, nothing says that the records after this one were told apart rightly.
    if (reading_.framing.syntax == Framing::Syntax::json_values)
      throw JobError(fmt::format("line {}: {}", line, message));
    refuse_record(ErrorCode::bad_json, "record", message);
  }

  /// Starts `uses_`, and returns how many ids the record has. Only the first is kept.
  int collect_kept(Arena& arena, std::vector<Kept>& kept) {
    int ids = 0;
    uses_.clear();
    for (const JsonMember& member : json_.members()) {
      JsonShape::Use& use = uses_.emplace_back();
      if (!naming_.keeps(member.name)) continue;
      const bool is_id = same_name(member.name, id_);
      if (is_id && ++ids > 1) continue;
      use.kept_as = is_id ? id_ : member.name;
      kept.push_back({*use.kept_as, on_one_line(member.written, arena), Kept::Form::json});
    }
    return ids;
  }

  /// Returns true if records with the same names need no closer look.
  bool read_members(FieldReader& fields) {
    const InputOptions& options = reading_.options;
    Draft& draft = fields.draft();
    bool needs_look = false;
    auto use = uses_.begin();
    for (const JsonMember& member : json_.members()) {
      use->field = field_named(member.name, Holder::json_record, options, reading_.schema);
      if (use->field != nullptr) {
        if (fields.has(*use->field)) refuse_record(ErrorCode::bad_record, use->field->name, "given twice");
        read_value(*use->field, member.written, fields);
      } else if (same_name(member.name, naming_.column_of(Naming::kError))) {
        needs_look = true;
        read_error(member.written, fields);
      } else if ((use->setting = setting_named(member.name, options)) != nullptr) {
        const std::optional<JsonValue> value = json_.value_of(member.written);
        if (value && value->kind != JsonValue::Kind::null && !use->setting->agrees_with(value->text))
          refuse_setting(*use->setting);
      }
      ++use;
    }

    if (names_.empty() || !std::ranges::equal(json_.members(), names_, {}, &JsonMember::name)) judge_names();
    if (misspelling_) throw ItemError(ErrorCode::bad_record, *misspelling_);
    for (const Field* lost : lost_) draft.set_null(*lost);
    draft.check_exclusive(reading_.schema);
    return !needs_look && lost_.empty() && !draft.has_failed();
  }

  void judge_names() {
    names_.clear();
    for (const JsonMember& member : json_.members()) names_.emplace_back(member.name);
    misspelling_ = find_misspelling(names_, reading_.options, reading_.schema);
    lost_ = lost_fields(names_, reading_.options, reading_.schema);
    if (std::erase_if(unseen_, [&](const std::string& name) { return has_name(names_, name); }) > 0 ||
        !unseen_.empty())
      reading_.unseen.note(unseen_);
  }

  void read_error(std::string_view written, FieldReader& fields) const {
    if (written.starts_with('{') && contains(written, "\"code\""))
      return fields.draft().mark_earlier_failure();
    if (written != "null" && written != "\"\"") protect_own_error(naming_);
  }

  void read_value(const Field& field, std::string_view written, FieldReader& fields) {
    std::optional<JsonValue> value = json_.value_of(written);
    if (!value) refuse_record(ErrorCode::bad_encoding, field.name, "holds half of a UTF-16 surrogate pair");
    // What was unescaped lasts only until the next record.
    const bool unescaped = value->kind == JsonValue::Kind::string && value->text.data() != written.data() + 1;
    if (unescaped) value->text = fields.draft().arena().copy(value->text);
    fields.read(field, *value);
  }

  const Reading& reading_;
  const Naming& naming_ = reading_.options.naming;
  std::string_view id_ = naming_.column_of(Naming::kId);
  std::vector<std::string> unseen_ = naming_.required();

  // Of the last record.
  std::vector<std::string> names_;
  std::optional<std::string> misspelling_;
  std::vector<const Field*> lost_;

  JsonMembers json_;
  std::vector<JsonShape::Use> uses_;
  JsonShape shape_;
};

}  // namespace

std::unique_ptr<Parser> make_json_parser(const Reading& reading) {
  return std::make_unique<JsonParser>(reading);
}

}  // namespace gpucrypt
