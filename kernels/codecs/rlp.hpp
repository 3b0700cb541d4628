// Ethereum's recursive length prefix (Yellow Paper, appendix B). Only the shortest spelling of a value is
// read. All that it handles is public.
#pragma once

#include "kernels/target/bytes.hpp"

namespace gpucrypt::rlp {

enum class Flaw { none, cut_short, bytes_left, not_shortest, wrong_fields, unknown_type };

/// A head is one of these plus the length, if that is below `kLong`. For a longer value it is one of these,
/// plus `kLong` - 1, plus the number of bytes in which the length follows.
enum class Kind : Byte { string = 0x80, list = 0xC0 };
inline constexpr std::size_t kLong = 56;
inline constexpr std::size_t kMostHeadBytes = 5;

/// Returns the end of the head.
GC_HD Byte* write_head(Kind kind, Limb size, Byte* head) {
  int length_bytes = 0;
  for (Limb rest = size; rest != 0 && size >= kLong; rest >>= 8) ++length_bytes;
  *head++ = static_cast<Byte>(static_cast<int>(kind) + (size < kLong ? size : kLong - 1 + length_bytes));
  while (length_bytes-- > 0) *head++ = static_cast<Byte>(size >> 8 * length_bytes);
  return head;
}

/// Takes values from the front of some bytes. The first flaw that it or a reader of its lists meets is kept,
/// and after that all values are empty.
class Reader {
 public:
  GC_HD Reader(ByteView bytes, Flaw& flaw) : rest_(bytes), flaw_(flaw) {}

  GC_HD ByteView rest() const { return rest_; }
  GC_HD bool has_more() const { return flaw_ == Flaw::none && !rest_.empty(); }
  GC_HD bool next_is_list() const { return has_more() && rest_[0] >= static_cast<Byte>(Kind::list); }

  GC_HD void require(bool holds, Flaw otherwise = Flaw::wrong_fields) {
    if (!holds && flaw_ == Flaw::none) flaw_ = otherwise;
  }
  GC_HD void end(Flaw otherwise = Flaw::wrong_fields) { require(rest_.empty(), otherwise); }

  GC_HD Reader list() { return {take(Kind::list), flaw_}; }
  GC_HD ByteView string() { return take(Kind::string); }
  GC_HD void skip_string(std::size_t size) { require(string().size() == size); }

  /// Big-endian, of up to 256 bits. Zero is empty.
  GC_HD ByteView integer() {
    const ByteView digits = string();
    require(digits.size() <= 32);
    require(digits.empty() || digits[0] != 0, Flaw::not_shortest);
    return flaw_ == Flaw::none ? digits : digits.first(0);
  }

 private:
  GC_HD_NOINLINE ByteView take(Kind kind) {
    constexpr auto kLeastHead = static_cast<Byte>(Kind::string);
    require(!rest_.empty() && next_is_list() == (kind == Kind::list));
    if (flaw_ != Flaw::none) return {};
    if (rest_[0] < kLeastHead) return advance(1);

    std::size_t size = advance(1)[0] - static_cast<Byte>(kind);
    if (size >= kLong) {
      const ByteView length = advance(size - (kLong - 1));
      size = 0;
      for (const Byte digit : length) size = size << 8 | digit;
      require(size >= kLong && length[0] != 0, Flaw::not_shortest);
    }
    const ByteView value = advance(size);
    require(kind == Kind::list || value.size() != 1 || value[0] >= kLeastHead, Flaw::not_shortest);
    return value;
  }

  GC_HD ByteView advance(std::size_t size) {
    require(size <= rest_.size(), Flaw::cut_short);
    const ByteView taken = rest_.first(flaw_ == Flaw::none ? size : 0);
    rest_ = rest_.subspan(taken.size());
    return taken;
  }

  ByteView rest_;
  Flaw& flaw_;
};

}  // namespace gpucrypt::rlp
