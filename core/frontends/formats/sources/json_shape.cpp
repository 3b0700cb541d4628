#include "core/frontends/formats/sources/json_shape.hpp"

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// Empty unless `text` starts with a whole number as JSON writes it.
std::string_view leading_number(std::string_view text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  return digits.size() > 1 && digits.front() == '0' ? std::string_view() : digits;
}

bool can_learn(const JsonMember& member, const JsonShape::Use& use) {
  if (member.written.starts_with('"')) return true;
  return leading_number(member.written) == member.written &&
         (use.field == nullptr || use.field->type == Type::integer || use.field->takes_integers);
}

}  // namespace

void JsonShape::learn(std::string_view record, std::span<const JsonMember> members,
                      std::span<const Use> uses) {
  if (!std::ranges::equal(members, uses, can_learn)) return;
  steps_.clear();
  text_.clear();
  const char* done = record.data();
  for (std::size_t i = 0; i < members.size(); ++i) {
    std::string_view value = members[i].written;
    const bool is_string = value.starts_with('"');
    if (is_string) value = value.substr(1, value.size() - 2);
    Step& step = steps_.emplace_back(Step{text_.copy({done, value.data()}), is_string, uses[i]});
    if (step.use.kept_as) step.use.kept_as = text_.copy(*step.use.kept_as);
    done = value.data() + value.size();
  }
  after_ = text_.copy({done, record.data() + record.size()});
}

bool JsonShape::read(std::string_view record, FieldReader& fields, std::vector<Kept>& kept) const {
  for (const Step& step : steps_) {
    if (!record.starts_with(step.before)) return false;
    record.remove_prefix(step.before.size());
    const std::string_view value =
        step.is_string ? record.substr(0, record.find('"')) : leading_number(record);
    if (value.size() == record.size() || (value.empty() && !step.is_string)) return false;
    if (step.use.field != nullptr ? !fields.try_read(*step.use.field, value)
                                  : step.is_string && !is_plain(value))
      return false;
    if (step.use.setting != nullptr && !step.use.setting->agrees_with(value)) return false;
    if (step.use.kept_as) {
      const std::size_t quotes = step.is_string ? 1 : 0;
      kept.push_back(
          {*step.use.kept_as, {value.data() - quotes, value.size() + 2 * quotes}, Kept::Form::json});
    }
    record.remove_prefix(value.size());
  }
  return !steps_.empty() && record == after_;
}

}  // namespace gpucrypt
