#include "core/batch/items.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

bool Items::make_secrets(const Schema& schema) const {
  std::uint16_t telling = 0;
  for (const Field& field : schema.fields) telling |= field.makes_secrets ? bit_of(field) : 0;
  const auto has_one = [telling](const Row& row) { return (row.present & telling) != 0; };
  return telling != 0 && std::ranges::any_of(std::span(rows_).first(size_), has_one);
}

void Items::clear() {
  std::fill_n(rows_.begin(), std::min(size_ + 1, kStripItems), Row{});
  size_ = 0;
  errors_.clear();
  arena_.clear();
}

void Items::set_integer(const Field& field, std::size_t index, ByteView value, std::endian order) {
  const bool big = order == std::endian::big;
  const std::size_t most = divide_up(field.max_bits, 8);
  while (value.size() > most && (big ? value.front() : value.back()) == 0) {
    value = big ? value.subspan(1) : value.first(value.size() - 1);
  }
  if (value.size() > most) return set_unreadable(field, index, too_long(field.name, field.max_bits));

  const std::size_t count = divide_up(value.size(), sizeof(Limb));
  const ByteSpan bytes(arena_.take(count * sizeof(Limb)), count * sizeof(Limb));
  if (count > 0) as_limbs(bytes).back() = 0;
  if (big) {
    copy_reversed(value, bytes.data());
  } else {
    copy_to(value, bytes.data());
  }
  set(field, index, bytes_of(without_leading_zeros(as_limbs(bytes))));
}

void Items::set_unreadable(const Field& field, std::size_t index, ItemError error) {
  set(field, index, {arena_.take(0), errors_.size()});
  rows_[index].unreadable |= bit_of(field);
  errors_.push_back(std::move(error));
}

void Items::fail(std::size_t index, ItemError error) {
  if (failure(index) != nullptr) return;
  rows_[index].flags |= kFailed;
  rows_[index].failure = static_cast<std::uint16_t>(errors_.size());
  errors_.push_back(std::move(error));
}

void Items::set_null(const Field& field, std::size_t index, ErrorCode code) {
  if (field.type == Type::marker) return;
  set_unreadable(field, index, {code, fmt::format("{}: missing or null", field.name)});
  rows_[index].weak |= bit_of(field);
}

void Items::set_blank(const Field& field, std::size_t index) {
  set(field, index, {arena_.take(0), 0});
  rows_[index].weak |= bit_of(field);
}

void Items::check_exclusive(const Schema& schema, std::size_t index) {
  Row& row = rows_[index];
  for (const auto& [one, other] : schema.exclusive) {
    const unsigned both = bit_of(one) | bit_of(other);
    if ((row.present & both) != both) continue;
    if ((row.weak & both) == 0) {
      return fail(index, {ErrorCode::bad_record,
                          fmt::format("{}: cannot be given with {}; keep one", one.name, other.name)});
    }
    enum class Weakness { none, blank, null };
    const auto weakness = [&](const Field& field) {
      if ((row.weak & bit_of(field)) == 0) return Weakness::none;
      return (row.unreadable & bit_of(field)) == 0 ? Weakness::blank : Weakness::null;
    };
    row.present &= ~bit_of(weakness(one) > weakness(other) ? one : other);
  }
}

void Item::refuse(const Field& field) const {
  if (has(field)) throw ItemError(items_.errors_[items_.columns_[field.slot][index_].size()]);
  throw ItemError(ErrorCode::missing_field, fmt::format("{}: missing", field.name));
}

void Item::refuse_default(const Field& field) {
  throw ItemError(
      ErrorCode::missing_field,
      fmt::format("{}: missing, and the record holds the error of an earlier job, so no default is taken",
                  field.name));
}

}  // namespace gpucrypt
