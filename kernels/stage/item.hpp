// One item as a codec sees it, and how it fails. No message is made here: the host does that from the code.
#pragma once

#include "kernels/stage/number.hpp"

namespace gpucrypt {

enum class Reason : Byte {
  none,
  described,  ///< By the host, which has the whole error.
  unsound,    ///< Its block is computed again.

  // The engine explains these.
  missing,
  no_default,
  unreadable,
  empty_integer,
  negative_integer,
  long_integer,

  // The operation explains these, for the field at fault.
  wrong_length,
  wrong_prefix,
  wrong_form,
  wrong_padding,
  too_large,
  too_small,
  zero,
  not_invertible,
  off_curve,
  at_infinity,
  small_order,
  outside_subgroup,
  high_s,
  bad_private_key,
};

struct Fault {
  /// What `slot` holds where the result is at fault, and no field.
  static constexpr int kResult = 15;
  static constexpr std::size_t kMostDetail = (1 << 25) - 1;

  Reason reason : 8;
  DoubleLimb slot : 4;
  DoubleLimb detail : 25;  ///< Mostly the length of the value.
  DoubleLimb author : 27;  ///< Which of a block's explainers knows the rest, or which of its errors it is.
};

/// It keeps its first fault. A value that cannot be read comes back empty, so a codec may read all that it
/// needs and ask once.
class Item {
 public:
  GC_HD explicit Item(std::size_t its_index) : index(its_index) {}

  const std::size_t index;

  GC_HD bool failed() const { return fault_.reason != Reason::none; }
  GC_HD const Fault& fault() const { return fault_; }

  GC_HD void refuse(Reason reason, int slot, std::size_t detail = 0) {
    if (failed()) return;
    fault_.reason = reason;
    fault_.slot = slot;
    fault_.detail = detail < Fault::kMostDetail ? detail : Fault::kMostDetail;
  }

  /// Asks for a warning about the value, which fails nothing.
  GC_HD void remark_on(ByteView value) { remark_ = static_cast<Limb>(value.size() + 1); }
  /// One more than the size of that value, or zero.
  GC_HD Limb remark() const { return remark_; }

  GC_HD bool has(const Column& column) const { return column.has(index); }

  GC_HD ByteView bytes(const Column& column) {
    if (column.can_read(index)) return column[index];
    refuse(has(column) ? Reason::unreadable : Reason::missing, column.slot);
    return {};
  }

  /// Refuses a value of any other size.
  GC_HD ByteView bytes(const Column& column, std::size_t size) {
    const ByteView value = bytes(column);
    if (value.size() == size) return value;
    refuse(Reason::wrong_length, column.slot, value.size());
    return {};
  }

  GC_HD_NOINLINE Number integer(const Column& column) {
    const ByteView value = bytes(column);
    const Number number(value, column.order, column.state(index) == Presence::negative);
    if (value.empty()) {
      refuse(Reason::empty_integer, column.slot);
    } else if (number.is_negative() && !column.is_signed) {
      refuse(Reason::negative_integer, column.slot);
    } else if (!number.fits(column.most_bytes)) {
      refuse(Reason::long_integer, column.slot);
    } else {
      return number;
    }
    return {};
  }

  /// Call this before a default stands in for an absent value, which an earlier job may have failed to give.
  GC_HD void allow_default(const Column& column) {
    if (column.state(index) == Presence::lost) refuse(Reason::no_default, column.slot);
  }

 private:
  Fault fault_{};
  Limb remark_ = 0;
};

}  // namespace gpucrypt
