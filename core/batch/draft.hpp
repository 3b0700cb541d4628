// The fields of one record while a parser reads it, before they join a block's columns.
#pragma once

#include <array>
#include <optional>

#include "core/batch/field.hpp"
#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/error.hpp"
#include "kernels/stage/column.hpp"

namespace gpucrypt {

/// It borrows its values, from the record's text or from `arena`. One that could not be read is kept as its
/// error, which fails the item only if the operation asks for that value.
class Draft {
 public:
  /// Starts a record, or the same one again.
  void clear() {
    given_ = weak_ = 0;
    failed_earlier_ = false;
    failure_.reset();
    arena_.clear();
  }

  Arena& arena() { return arena_; }
  bool has(const Field& field) const { return (given_ & bit_of(field)) != 0; }
  bool has_failed() const { return failure_.has_value(); }

  void set(const Field& field, ByteView value, Presence state = Presence::present) {
    given_ |= bit_of(field);
    values_[field.slot] = {value, state};
  }
  void set_integer(const Field& field, LimbView magnitude, bool negative = false);
  void set_unreadable(const Field& field, ItemError error);
  void set_null(const Field& field, ErrorCode code = ErrorCode::missing_field);
  /// An empty value that may just as well be a null.
  void set_blank(const Field& field);

  /// Fails the record as a whole, unless that has happened.
  void fail(ItemError error);
  /// Notes that the record is itself the error result of an earlier job.
  void mark_earlier_failure() { failed_earlier_ = true; }

  /// Call once the record has all its fields. Of two that exclude each other, a null or blank one gives way,
  /// and otherwise the record fails.
  void check_exclusive(const Schema& schema);

 private:
  friend class Items;

  struct Value {
    ByteView bytes;
    Presence state;
  };

  static unsigned bit_of(const Field& field) { return 1U << field.slot; }

  unsigned given_ = 0;  ///< A bit for each slot.
  unsigned weak_ = 0;   ///< Those that are null or blank.
  bool failed_earlier_ = false;
  std::array<Value, Field::kSlots> values_;
  std::array<std::optional<ItemError>, Field::kSlots> errors_;  ///< Of those that are null or unreadable.
  std::optional<ItemError> failure_;
  Arena arena_;
};

}  // namespace gpucrypt
