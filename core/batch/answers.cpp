#include "core/batch/answers.hpp"

namespace gpucrypt {

void Answers::set_integer(std::size_t column, ByteView little_endian, std::size_t width, bool negative) {
  const ByteSpan value = add(column, width, negative ? State::negative : State::present);
  const std::size_t given = std::min(width, little_endian.size());
  if (given < width) std::ranges::fill(value.first(width - given), 0);
  copy_reversed(little_endian.first(given), value.last(given).data());
}

void Answers::fail(ItemError error) {
  for (Values& column : columns_) {
    column.bytes_.truncate(column.starts_[size_]);
    column.states_[size_] = State::absent;
  }
  errors_[size_] = &stored_errors_.emplace_back(std::move(error));
  count_as_failed();
  end();
}

void Answers::clear() {
  for (Values& column : columns_) {
    column.bytes_.clear();
    column.has_any_ = false;
    column.states_.fill(State::absent);
  }
  if (any_error()) errors_.fill(nullptr);
  if (std::exchange(any_failed_, false)) failed_.fill(false);
  stored_errors_.clear();
  size_ = 0;
}

}  // namespace gpucrypt
