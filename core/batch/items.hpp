// A strip of input: a few hundred items as typed columns, few enough to stay in a core's cache.
#pragma once

#include <array>
#include <bit>
#include <optional>

#include "core/batch/field.hpp"
#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

inline constexpr std::size_t kStripItems = 256;

class Item;

/// The columns borrow their bytes, from the source or from `arena`. A value that could not be read is kept as
/// its error, which fails the item only if the operation asks for that value.
class Items {
 public:
  std::size_t size() const { return size_; }
  Item operator[](std::size_t index) const;
  /// Why the item as a whole could not be read, or null.
  const ItemError* failure(std::size_t index) const {
    return (rows_[index].flags & kFailed) != 0 ? &errors_[rows_[index].failure] : nullptr;
  }

  /// True if any item has one of the schema's fields that `makes_secrets`.
  bool make_secrets(const Schema& schema) const;

  // A source fills in items, and then says how many are whole.

  void clear();
  void set_size(std::size_t count) { size_ = count; }
  Arena& arena() { return arena_; }

  /// An integer is limbs here, aligned, within the field's limit, and without a leading zero limb.
  void set(const Field& field, std::size_t index, ByteView value) {
    rows_[index].present |= bit_of(field);
    columns_[field.slot][index] = value;
  }
  /// Takes an integer of any length and alignment.
  void set_integer(const Field& field, std::size_t index, ByteView value, std::endian order);
  /// For the field that `is_signed`, whose value is then its magnitude.
  void mark_negative(std::size_t index) { rows_[index].flags |= kNegative; }
  void set_unreadable(const Field& field, std::size_t index, ItemError error);
  void fail(std::size_t index, ItemError error);
  /// Notes that the item is itself the error result of an earlier job.
  void mark_earlier_failure(std::size_t index) { rows_[index].flags |= kFailedEarlier; }
  /// A null is no value, and no default takes its place: it fails the item if the operation asks for the
  /// field.
  void set_null(const Field& field, std::size_t index, ErrorCode code = ErrorCode::missing_field);
  /// An empty value that may just as well be a null.
  void set_blank(const Field& field, std::size_t index);

  void forget(std::size_t index) { rows_[index] = {}; }

  /// Call once the item has all its fields. Of two that exclude each other, a null or blank one gives way,
  /// and otherwise the item fails.
  void check_exclusive(const Schema& schema, std::size_t index);

 private:
  friend class Item;

  static constexpr std::uint16_t kFailed = 1;
  static constexpr std::uint16_t kFailedEarlier = 2;
  static constexpr std::uint16_t kNegative = 4;

  struct Row {
    std::uint16_t present;     ///< A bit for each slot.
    std::uint16_t unreadable;  ///< Those whose size is an index into `errors_`.
    std::uint16_t weak;        ///< Those that are null or blank.
    std::uint16_t flags;
    std::uint16_t failure;
  };

  static std::uint16_t bit_of(const Field& field) { return 1U << field.slot; }

  std::size_t size_ = 0;
  std::array<Row, kStripItems> rows_{};
  std::array<std::array<ByteView, kStripItems>, Field::kSlots> columns_;
  std::vector<ItemError> errors_;
  Arena arena_;
};

/// One item, as an operation sees it. Each getter throws an ItemError if the field is absent or malformed.
class Item {
 public:
  Item(const Items& items, std::size_t index) : items_(items), index_(index), row_(items.rows_[index]) {}

  /// Its place in the strip.
  std::size_t index() const { return index_; }

  bool has(const Field& field) const { return (row_.present & Items::bit_of(field)) != 0; }
  bool can_read(const Field& field) const {
    return (row_.present & ~row_.unreadable & Items::bit_of(field)) != 0;
  }

  ByteView bytes(const Field& field) const {
    if (!can_read(field)) refuse(field);
    return items_.columns_[field.slot][index_];
  }
  std::string_view text(const Field& field) const { return as_text(bytes(field)); }
  std::optional<std::string_view> text_if_any(const Field& field) const {
    return has(field) ? std::optional(text(field)) : std::nullopt;
  }
  /// Has no leading zero limb.
  LimbView integer(const Field& field) const { return as_limbs(bytes(field)); }
  bool is_negative(const Field& field) const {
    return field.is_signed && (row_.flags & Items::kNegative) != 0 && !integer(field).empty();
  }
  /// As `has`, but not for a null, which says nothing against the value that a job has for all items.
  bool gives(const Field& field) const {
    return has(field) && (row_.weak & row_.unreadable & Items::bit_of(field)) == 0;
  }
  bool is_true(const Field& field) const { return has(field) && bytes(field)[0] != 0; }

  /// Call this before a default stands in for an absent field, which an earlier job may have failed to give.
  void allow_default(const Field& field) const {
    if ((row_.flags & Items::kFailedEarlier) != 0) refuse_default(field);
  }

 private:
  [[noreturn]] void refuse(const Field& field) const;
  [[noreturn]] static void refuse_default(const Field& field);

  const Items& items_;
  std::size_t index_;
  Items::Row row_;
};

inline Item Items::operator[](std::size_t index) const { return {*this, index}; }

}  // namespace gpucrypt
