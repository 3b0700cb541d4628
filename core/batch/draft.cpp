#include "core/batch/draft.hpp"

#include <fmt/format.h>

namespace gpucrypt {

// An empty integer would be an error.
void Draft::set_integer(const Field& field, LimbView magnitude, bool negative) {
  static constexpr Limb kZero[] = {0};
  if (magnitude.empty()) return set(field, bytes_of<Limb>(kZero));
  set(field, bytes_of(magnitude), negative ? Presence::negative : Presence::present);
}

void Draft::set_unreadable(const Field& field, ItemError error) {
  set(field, {}, Presence::unreadable);
  errors_[field.slot] = std::move(error);
}

void Draft::set_null(const Field& field, ErrorCode code) {
  if (field.type == Type::marker) return;
  set(field, {}, Presence::null);
  errors_[field.slot].emplace(code, fmt::format("{}: missing or null", field.name));
  weak_ |= bit_of(field);
}

void Draft::set_blank(const Field& field) {
  set(field, {});
  weak_ |= bit_of(field);
}

void Draft::fail(ItemError error) {
  if (!failure_) failure_ = std::move(error);
}

void Draft::check_exclusive(const Schema& schema) {
  for (const auto& [one, other] : schema.exclusive) {
    const unsigned both = bit_of(one) | bit_of(other);
    if ((given_ & both) != both) continue;
    if ((weak_ & both) == 0) {
      return fail({ErrorCode::bad_record,
                   fmt::format("{}: cannot be given with {}; keep one", one.name, other.name)});
    }
    enum class Weakness { none, blank, null };
    const auto weakness = [&](const Field& field) {
      if ((weak_ & bit_of(field)) == 0) return Weakness::none;
      return values_[field.slot].state == Presence::present ? Weakness::blank : Weakness::null;
    };
    given_ &= ~bit_of(weakness(one) > weakness(other) ? one : other);
  }
}

}  // namespace gpucrypt
