// A strip of output: typed columns of results, and a status for each item.
#pragma once

#include <array>
#include <deque>

#include "core/batch/items.hpp"

namespace gpucrypt {

class Answers {
 public:
  enum class State : Byte { absent, present, negative };

  /// Values back to back. An absent one is zeros of the field's width, but an absent marker is nothing.
  class Values {
   public:
    explicit Values(const ResultField& described) : field(described) {}

    State state(std::size_t index) const { return states_[index]; }
    ByteView operator[](std::size_t index) const {
      return {bytes_.data() + starts_[index], bytes_.data() + starts_[index + 1]};
    }
    /// True if some item has a value.
    bool has_any() const { return has_any_; }
    bool has_negative() const { return std::ranges::find(states_, State::negative) != states_.end(); }

    ByteView bytes() const { return bytes_.view(); }

    const ResultField field;

   private:
    friend class Answers;

    Buffer bytes_;
    bool has_any_ = false;
    std::array<std::size_t, kStripItems + 1> starts_{};
    std::array<State, kStripItems> states_{};
  };

  explicit Answers(std::span<const ResultField> fields) : columns_(fields.begin(), fields.end()) {}

  std::size_t size() const { return size_; }
  std::span<const Values> columns() const { return columns_; }
  /// Null for an item that has its result.
  const ItemError* error(std::size_t index) const { return errors_[index]; }
  /// True for an error, and for a result that counts as one.
  bool failed(std::size_t index) const { return failed_[index]; }
  bool any_failed() const { return any_failed_; }
  bool any_error() const { return !stored_errors_.empty(); }

  // An operation gives the item in hand at most one value in each column.

  /// Returns room for the value.
  ByteSpan add(std::size_t column, std::size_t size, State state = State::present) {
    columns_[column].states_[size_] = state;
    columns_[column].has_any_ = true;
    return columns_[column].bytes_.extend(size);
  }
  void set(std::size_t column, ByteView value) { copy_to(value, add(column, value.size()).data()); }
  /// For a value whose size is not known beforehand: append it to what this returns.
  Buffer& build(std::size_t column) {
    add(column, 0);
    return columns_[column].bytes_;
  }
  void set_byte(std::size_t column, int value) { add(column, 1)[0] = static_cast<Byte>(value); }
  /// Takes the first `width` bytes of a little-endian number, which has zeros beyond its end.
  void set_integer(std::size_t column, ByteView little_endian, std::size_t width, bool negative = false);
  /// Makes the item count as failed although it has a result, as an invalid signature does.
  void count_as_failed() { any_failed_ = failed_[size_] = true; }

  // The engine closes each item with `end` or `fail`.

  void end() {
    for (Values& column : columns_) {
      if (column.states_[size_] == State::absent && column.field.type != Type::marker) {
        std::ranges::fill(column.bytes_.extend(column.field.width), 0);
      }
      column.starts_[size_ + 1] = column.bytes_.size();
    }
    ++size_;
  }
  /// Drops any values that the item was given.
  void fail(ItemError error);
  void clear();

 private:
  std::size_t size_ = 0;
  std::vector<Values> columns_;
  std::array<const ItemError*, kStripItems> errors_{};
  std::array<bool, kStripItems> failed_{};
  bool any_failed_ = false;
  std::deque<ItemError> stored_errors_;
};

}  // namespace gpucrypt
