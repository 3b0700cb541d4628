#include "core/batch/items.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

static_assert(Field::kSlots <= Fault::kResult && sizeof(Fault) == 8);

Column Items::operator[](const Field& field) const {
  Column column = slots_[field.slot].column;
  column.slot = static_cast<Byte>(field.slot);
  column.is_signed = field.is_signed;
  column.most_bytes = divide_up(field.max_bits, 8);
  return column;
}

std::size_t Items::widest(const Field& field) const {
  const std::size_t width =
      std::max<std::size_t>(slots_[field.slot].column.width, slots_[field.slot].least_width);
  return field.type == Type::integer ? std::min<std::size_t>(width, divide_up(field.max_bits, 8)) : width;
}

bool Items::are_alike() const {
  return std::ranges::none_of(slots_, [](const Slot& slot) { return slot.column.states != nullptr; });
}

ItemError Items::explain(const Fault& fault, std::size_t item, const Field& field) const {
  const auto error = [&](ErrorCode code, std::string_view cause) {
    return ItemError(code, fmt::format("{}: {}", field.name, cause));
  };
  switch (fault.reason) {
    case Reason::no_default:
      return error(ErrorCode::missing_field,
                   "missing, and the record holds the error of an earlier job, so no default is taken");
    case Reason::unreadable: {
      const auto found = unreadable_.find({item, field.slot});
      return found != unreadable_.end() ? found->second : error(ErrorCode::missing_field, "missing or null");
    }
    case Reason::empty_integer: return error(ErrorCode::bad_integer, "empty, where an integer is needed");
    case Reason::negative_integer: return error(ErrorCode::bad_integer, "negative numbers are not allowed");
    case Reason::long_integer: return too_long(field.name, field.max_bits);
    default: return error(ErrorCode::missing_field, "missing");
  }
}

void Items::clear() {
  for (Slot& slot : slots_) {
    slot.builder.clear();
    slot.column = {};
    slot.is_on_gpu = false;
  }
  first_ = size_ = bytes_ = given_ = 0;
  failures_.clear();
  unreadable_.clear();
}

void Items::add(const Draft& record) {
  const std::size_t item = size_++;
  if (record.failure_) return fail(item, *record.failure_);
  given_ |= record.given_;
  for (unsigned left = record.given_; left != 0; left &= left - 1) {
    const int slot = std::countr_zero(left);
    const auto& [bytes, state] = record.values_[slot];
    slots_[slot].builder.set(item, bytes, state);
    bytes_ += bytes.size();
    if (const auto& error = record.errors_[slot]; state >= Presence::null && error)
      unreadable_.try_emplace({item, slot}, *error);
  }
  for (int slot = 0; slot < Field::kSlots && record.failed_earlier_; ++slot) {
    if ((record.given_ >> slot & 1) == 0) slots_[slot].builder.set(item, {}, Presence::lost);
  }
}

void Items::set_range(std::size_t first, std::size_t count) {
  first_ = first;
  size_ = count;
}

void Items::lend(const Field& field, const Column& column, bool is_on_gpu) {
  given_ |= 1U << field.slot;
  slots_[field.slot].column = column;
  slots_[field.slot].is_on_gpu = is_on_gpu;
}

std::span<Limb> Items::room_for_offsets(const Field& field) {
  slots_[field.slot].offsets.resize(size_ + 1);
  return slots_[field.slot].offsets;
}

ColumnBuilder& Items::build(const Field& field) {
  given_ |= 1U << field.slot;
  return slots_[field.slot].builder;
}

void Items::set_unreadable(const Field& field, std::size_t item, const ItemError& error) {
  build(field).set(item, {}, Presence::unreadable);
  unreadable_.try_emplace({item, field.slot}, error);
}

void Items::seal() {
  bytes_ = 0;
  for (Slot& slot : slots_) {
    if (!slot.builder.empty()) slot.column = slot.builder.view(size_, ByteOrder::little);
    bytes_ += slot.builder.bytes();
  }
}

}  // namespace gpucrypt
