// An integer as a column holds it: in either byte order, at any alignment, with any number of leading zeros.
#pragma once

#include "kernels/stage/column.hpp"

namespace gpucrypt {

/// All is said of its magnitude. Its sign and the size of its bytes are public.
class Number {
 public:
  /// Zero.
  Number() = default;

  GC_HD Number(ByteView bytes, ByteOrder order, bool negative = false)
      : bytes_(bytes),
        is_big_endian_(order == ByteOrder::big),
        is_complement_(order == ByteOrder::signed_little && !bytes.empty() && bytes.back() >= 0x80),
        is_negative_(negative || is_complement_) {
    if (!is_complement_) return;
    Limb all_zero = 1;
    for (int i = 0; i < limbs(); ++i) {
      all_zero &= static_cast<Limb>(stored_limb(i) == 0);
      zero_limbs_ += static_cast<int>(all_zero);
    }
  }

  GC_HD bool is_negative() const { return is_negative_; }
  /// From here up, all are zero.
  GC_HD int limbs() const { return divide_up(static_cast<int>(bytes_.size()), kLimbBytes); }

  GC_HD Limb operator[](int index) const {
    if (index >= limbs()) return 0;
    const Limb stored = stored_limb(index);
    return is_complement_ ? ~stored + static_cast<Limb>(index <= zero_limbs_) : stored;
  }

  GC_HD_NOINLINE bool fits(std::size_t size) const {
    if (size >= bytes_.size()) return true;
    const int whole = static_cast<int>(size / kLimbBytes);
    Limb excess = (*this)[whole] >> 8 * (size % kLimbBytes);
    for (int i = whole + 1; i < limbs(); ++i) excess |= (*this)[i];
    return excess == 0;
  }

  /// Writes as much of it as `room` holds, little-endian, over zeros.
  GC_HD_NOINLINE void copy_to(ByteSpan room) const {
    const std::size_t size = room.size() < bytes_.size() ? room.size() : bytes_.size();
    if (is_big_endian_) return copy_reversed(bytes_.last(size), room.data());
    if (!is_complement_) return static_cast<void>(gpucrypt::copy_to(bytes_.first(size), room.data()));
    for (std::size_t i = 0; i < size; ++i)
      room[i] = static_cast<Byte>((*this)[static_cast<int>(i / kLimbBytes)] >> 8 * (i % kLimbBytes));
  }

  GC_HD_NOINLINE bool is_below(const Number& other) const {
    DoubleLimb borrow = 0;
    for (int i = 0; i < limbs() || i < other.limbs(); ++i)
      borrow = (DoubleLimb{(*this)[i]} - other[i] - borrow) >> (2 * kLimbBits - 1);
    return borrow != 0;
  }

  GC_HD bool is_zero() const { return any_bits(bytes_) == 0; }
  GC_HD bool is_odd() const { return (*this)[0] % 2 == 1; }

  GC_HD_NOINLINE bool is_below_vartime(const Number& other) const {
    int i = (limbs() > other.limbs() ? limbs() : other.limbs()) - 1;
    while (i > 0 && (*this)[i] == other[i]) --i;
    return i >= 0 && (*this)[i] < other[i];
  }

  /// Shows only the length.
  GC_HD_NOINLINE int bits_vartime() const {
    int top = limbs() - 1;
    while (top >= 0 && (*this)[top] == 0) --top;
    if (top < 0) return 0;
    int bits = kLimbBits * top + 1;
    Limb rest = (*this)[top];
    for (int step = kLimbBits / 2; step > 0; step /= 2) {
      const int shift = rest >> step != 0 ? step : 0;
      rest >>= shift;
      bits += shift;
    }
    return bits;
  }

 private:
  /// The last is filled up with copies of a complement's sign.
  GC_HD Limb stored_limb(int index) const {
    const std::size_t start = kLimbBytes * static_cast<std::size_t>(index);
    const std::size_t size = bytes_.size();
    if (start + kLimbBytes <= size) {
      return is_big_endian_ ? swap_bytes(load_limb(bytes_.data() + size - start - kLimbBytes))
                            : load_limb(bytes_.data() + start);
    }
    Limb limb = is_complement_ ? ~Limb{0} : 0;
    for (std::size_t i = size; i-- > start;) limb = limb << 8 | bytes_[is_big_endian_ ? size - 1 - i : i];
    return limb;
  }

  ByteView bytes_;
  bool is_big_endian_ = false;
  bool is_complement_ = false;
  bool is_negative_ = false;
  int zero_limbs_ = 0;  ///< At the bottom of a complement. Its negation carries through them.
};

GC_HD Number big_endian(ByteView bytes) { return {bytes, ByteOrder::big}; }
GC_HD Number little_endian(ByteView bytes) { return {bytes, ByteOrder::little}; }

}  // namespace gpucrypt
