// The one view of a column, in and out, in the memory of the host or of a GPU.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt {

/// What an item has in a column. A result is one of the first three.
enum class Presence : Byte {
  present,
  absent,
  negative,    ///< Present, and the magnitude of an integer below zero.
  lost,        ///< Absent from the record of an earlier job's error, so no default may stand in.
  null,        ///< It fails the item if the operation asks for it, and no default stands in.
  unreadable,  ///< The same, but it also counts against a value that the job has for all items.
};

/// How the values of an integer field are written.
enum class ByteOrder : Byte { big, little, signed_little };

/// It owns nothing. An empty one stands for a field that no item has.
struct Column {
  Byte* data = nullptr;
  std::int64_t stride = 0;  ///< From one value to the next; zero if all items share one.
  Limb* offsets = nullptr;  ///< If set, in place of `stride`: where each value starts, and the last ends.
  Limb* sizes = nullptr;    ///< If set, values may be shorter than their room.
  Presence* states = nullptr;
  Limb width = 0;                     ///< Of each value or, where they vary, at least of the longest.
  Presence usual = Presence::absent;  ///< That of all items, if there are no `states`.
  ByteOrder order = ByteOrder::big;

  // Of its field.
  Byte slot = 0;
  bool is_signed = false;
  Limb most_bytes = 0;  ///< Of an integer's magnitude.

  GC_HD bool varies() const { return offsets != nullptr || sizes != nullptr; }
  GC_HD Presence state(std::size_t item) const { return states != nullptr ? states[item] : usual; }

  GC_HD bool has(std::size_t item) const {
    return state(item) != Presence::absent && state(item) != Presence::lost;
  }
  GC_HD bool can_read(std::size_t item) const {
    return state(item) == Presence::present || state(item) == Presence::negative;
  }

  GC_HD ByteSpan room(std::size_t item) const {
    if (offsets != nullptr) return {data + offsets[item], offsets[item + 1] - offsets[item]};
    return {data + static_cast<std::int64_t>(item) * stride, width};
  }

  GC_HD ByteView operator[](std::size_t item) const {
    return sizes != nullptr ? room(item).first(sizes[item]) : room(item);
  }

  // A column to be written starts as zeros, and as present.

  /// Returns room for a value of `size` bytes, which is the column's width unless it has `sizes`.
  GC_HD ByteSpan make(std::size_t item, std::size_t size) const {
    GC_VERIFY(sizes != nullptr ? size <= room(item).size() : size == width);
    if (sizes != nullptr) sizes[item] = static_cast<Limb>(size);
    return room(item).first(size);
  }
  GC_HD void set(std::size_t item, ByteView value) const { copy_to(value, make(item, value.size()).data()); }
  GC_HD void set_byte(std::size_t item, int value) const { make(item, 1)[0] = static_cast<Byte>(value); }

  /// Writes the first `size` bytes of a little-endian number, which has zeros beyond its end, big-endian.
  GC_HD void set_integer(std::size_t item, ByteView number, std::size_t size, bool negative = false) const {
    const std::size_t given = size < number.size() ? size : number.size();
    copy_reversed(number.first(given), make(item, size).last(given).data());
    if (negative) states[item] = Presence::negative;
  }
};

/// A column that has `value` for every item.
GC_HD Column repeating(ByteView value, ByteOrder order = ByteOrder::big) {
  const auto size = static_cast<Limb>(value.size());
  return {.data = const_cast<Byte*>(value.data()),
          .width = size,
          .usual = Presence::present,
          .order = order,
          .most_bytes = size};
}

}  // namespace gpucrypt
