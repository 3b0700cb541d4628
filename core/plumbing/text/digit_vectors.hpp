// Sixteen digits at a time, to and from their values, with no branch and no table.
//
// These are the compiler's portable vectors, which become SSE2 on x86-64 and NEON on AArch64.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "kernels/target/declassify.hpp"

namespace gpucrypt::digits {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::size_t kCount = 16;

using Chars = std::uint8_t __attribute__((vector_size(kCount)));
using SignedChars = std::int8_t __attribute__((vector_size(kCount)));
using Pairs = std::uint16_t __attribute__((vector_size(kCount)));
using Quads = std::uint32_t __attribute__((vector_size(kCount)));
using Octs = std::uint64_t __attribute__((vector_size(kCount)));
using HalfChars = std::uint8_t __attribute__((vector_size(kCount / 2)));

inline constexpr Chars kLanes = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

template <class T>
T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

template <class T>
void store(void* to, T value) {
  std::memcpy(to, &value, sizeof value);
}

/// At most sixteen characters, starting at lane `first`, with `filler` in the other lanes.
inline Chars load_part(std::string_view text, std::size_t first, std::uint8_t filler) {
  Chars chars = Chars{} + filler;
  text.copy(reinterpret_cast<char*>(&chars) + first, text.size());
  return chars;
}

// A comparison gives all ones in the lanes where it holds.

inline Chars equal(Chars chars, std::uint8_t c) { return Chars(chars == c); }

/// Needs lanes below 128.
inline Chars above(Chars values, std::int8_t bound) { return Chars(SignedChars(values) > bound); }

/// Moves `first` to -128, so that one signed comparison checks both ends.
inline Chars within(Chars chars, std::uint8_t first, std::uint8_t last) {
  const Chars moved = chars + static_cast<std::uint8_t>(128 - first);
  return Chars(SignedChars(moved) < static_cast<std::int8_t>(last - first - 127));
}

constexpr std::uint8_t wrap(int value) { return static_cast<std::uint8_t>(value); }

/// Remembers whether every character was a digit.
class Validity {
 public:
  void require(Chars holds) { lanes_ &= holds; }
  /// That is public, as a value that fails says so.
  bool holds() const {
    return declassify(Mask::from_bit((Octs(lanes_)[0] & Octs(lanes_)[1]) == ~std::uint64_t{0}));
  }

 private:
  Chars lanes_ = ~Chars{};
};

/// Eight bytes, the first in the lowest place.
inline std::uint64_t from_hex(Chars chars, Validity& validity) {
  const Chars letter = within(chars | 0x20, 'a', 'f');
  validity.require(letter | within(chars, '0', '9'));
  const Pairs nibbles = Pairs((chars & 15) + (letter & 9));
  return std::bit_cast<std::uint64_t>(__builtin_convertvector(nibbles << 4 | nibbles >> 8, HalfChars));
}

inline Chars to_hex(std::uint64_t bytes) {
  const Chars low = Chars(Octs{bytes, 0});
  const Chars nibbles =
      __builtin_shufflevector(low >> 4, low & 15, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  return nibbles + '0' + (above(nibbles, 9) & ('a' - '0' - 10));
}

/// A number below 10^16. Each step joins neighbours into a lane of twice the width.
inline std::uint64_t from_decimal(Chars chars, Validity& validity) {
  validity.require(within(chars, '0', '9'));
  const Pairs ones = Pairs(chars & 15);
  const Quads hundreds = Quads((ones & 0xFF) * 10 + (ones >> 8));
  const Octs myriads = Octs((hundreds & 0xFFFF) * 100 + (hundreds >> 16));
  const Octs halves = (myriads & 0xFFFFFFFF) * 10'000 + (myriads >> 32);
  return halves[0] * 100'000'000 + halves[1];
}

/// Reads both alphabets. Writes twelve bytes, and two more of no meaning.
inline void from_base64(Chars chars, std::uint8_t* bytes, Validity& validity) {
  const Chars upper = within(chars, 'A', 'Z');
  const Chars lower = within(chars, 'a', 'z');
  const Chars digit = within(chars, '0', '9');
  const Chars is_62 = equal(chars, '+') | equal(chars, '-');
  const Chars is_63 = equal(chars, '/') | equal(chars, '_');
  validity.require(upper | lower | digit | is_62 | is_63);

  const Chars offset = (upper & wrap(-'A')) | (lower & wrap(26 - 'a')) | (digit & wrap(52 - '0'));
  const Pairs sixes = Pairs((((chars + offset) & ~is_62) | (is_62 & 62) | is_63) & 63);
  const Quads twelves = Quads((sixes & 0xFF) << 6 | sixes >> 8);
  const Octs triples = Octs((twelves & 0xFFFF) << 12 | twelves >> 16);
  const Octs joined = triples << 40 | (triples >> 32) << 16;
  store(bytes, __builtin_bswap64(joined[0]));
  store(bytes + 6, __builtin_bswap64(joined[1]));
}

/// Encodes the top six bytes of each word. The alphabets differ in the digits for 62 and 63.
inline Chars to_base64(std::uint64_t first, std::uint64_t second, char for_62, char for_63) {
  const Octs joined = {first, second};
  const Quads triples = Quads(joined >> 40 | (joined >> 16 & 0xFFFFFF) << 32);
  const Pairs twelves = Pairs(triples >> 12 | (triples & 0xFFF) << 16);
  const Chars sixes = Chars(twelves >> 6 | (twelves & 63) << 8);
  return sixes + 'A' + (above(sixes, 25) & wrap('a' - 'Z' - 1)) + (above(sixes, 51) & wrap('0' - 'z' - 1)) +
         (above(sixes, 61) & wrap(for_62 - '9' - 1)) + (above(sixes, 62) & wrap(for_63 - for_62 - 1));
}

/// Removes a leading 0x or 0X, without a branch on the first digit of a value that has none.
inline bool take_hex_prefix(std::string_view& text) {
  const bool prefixed = text.size() >= 2 && (load<std::uint16_t>(text.data()) | 0x2000) == ('x' << 8 | '0');
  if (prefixed) text.remove_prefix(2);
  return prefixed;
}

/// Removes PostgreSQL's \x, whose backslash is doubled in the text form of COPY.
inline bool take_bytea_prefix(std::string_view& text) {
  const std::size_t size = text.starts_with("\\x") ? 2 : text.starts_with("\\\\x") ? 3 : 0;
  text.remove_prefix(size);
  return size != 0;
}

}  // namespace gpucrypt::digits
