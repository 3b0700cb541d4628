#include "core/frontends/formats/sources/json_shape.hpp"

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

bool can_learn(const JsonMember& member, const JsonShape::Use& use) {
  if (member.written.starts_with('"')) return true;
  return JsonOutline::leading_number(member.written) == member.written &&
         (use.field == nullptr || use.field->type == Type::integer || use.field->takes_integers);
}

}  // namespace

void JsonShape::learn(std::string_view record, std::span<const JsonMember> members,
                      std::span<const Use> uses) {
  if (!std::ranges::equal(members, uses, can_learn) || members.empty() || contains(record, "\\")) return;
  outline_.learn(record);
  names_.clear();
  uses_.assign(uses.begin(), uses.end());
  for (Use& use : uses_) {
    if (use.kept_as) use.kept_as = names_.copy(*use.kept_as);
  }
}

bool JsonShape::read(std::string_view record, FieldReader& fields, std::vector<Kept>& kept) const {
  return outline_.match(record, [&](std::size_t member, std::string_view value, bool is_string) {
    const Use& use = uses_[member];
    if (use.field != nullptr ? !fields.try_read(*use.field, value) : is_string && !is_plain(value))
      return false;
    if (use.setting != nullptr && !use.setting->agrees_with(value)) return false;
    const std::size_t quotes = is_string ? 1 : 0;
    if (use.kept_as)
      kept.push_back({*use.kept_as, {value.data() - quotes, value.size() + 2 * quotes}, Kept::Form::json});
    return true;
  });
}

}  // namespace gpucrypt
