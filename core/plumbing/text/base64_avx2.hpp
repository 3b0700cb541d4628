// Encodes and decodes base64 32 characters at a time, on processors with AVX2. The tables are looked up
// within registers, so no address depends on a digit.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#include <algorithm>

#include "core/plumbing/text/digit_vectors.hpp"

namespace gpucrypt::digits::avx2 {

inline constexpr std::size_t kCount = 32;

[[gnu::target("avx2")]] inline __m256i look_up(Chars table, __m256i nibbles) {
  return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(__m128i(table)), nibbles);
}

/// Reads both alphabets. Writes 24 bytes, and eight more of no meaning. Returns zero in each lane that is no
/// digit.
[[gnu::target("avx2")]] inline __m256i from_base64(__m256i chars, std::uint8_t* bytes) {
  // A bit for each row of the ASCII table that has digits, and for each column the rows where it has one.
  constexpr Chars kRows = {0, 0, 1, 2, 4, 8, 4, 16};
  constexpr Chars kColumns = {26, 30, 30, 30, 30, 30, 30, 30, 30, 30, 28, 5, 4, 5, 4, 13};
  constexpr Chars kOffsets = {
      0, 0, 0, wrap(52 - '0'), wrap(-'A'), wrap(-'A'), wrap(26 - 'a'), wrap(26 - 'a')};
  constexpr Chars kSigns = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 62, 0, 62, 0, 63};
  constexpr Chars kBigEndian = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};

  const __m256i row = _mm256_srli_epi16(chars, 4) & _mm256_set1_epi8(15);
  const __m256i column = chars & _mm256_set1_epi8(15);
  const __m256i is_sign =
      _mm256_cmpeq_epi8(row, _mm256_set1_epi8(2)) | _mm256_cmpeq_epi8(chars, _mm256_set1_epi8('_'));
  const __m256i sixes =
      _mm256_blendv_epi8(_mm256_add_epi8(chars, look_up(kOffsets, row)), look_up(kSigns, column), is_sign);
  const __m256i twelves = _mm256_maddubs_epi16(sixes, _mm256_set1_epi16(0x0140));
  const __m256i triples = _mm256_madd_epi16(twelves, _mm256_set1_epi32(0x00011000));
  const __m256i halves = _mm256_shuffle_epi8(triples, _mm256_broadcastsi128_si256(__m128i(kBigEndian)));
  _mm256_storeu_si256(reinterpret_cast<__m256i*>(bytes),
                      _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 0, 0)));
  return look_up(kRows, row) & look_up(kColumns, column);
}

/// `text` is whole groups of four, at least 32 characters, of which the last `padding` are `=`.
[[gnu::target("avx2")]] inline void decode_groups(std::string_view text, std::size_t padding,
                                                  std::uint8_t* bytes, Validity& validity) {
  const char* const chars = text.data();
  const std::size_t last = text.size() - kCount;
  __m256i digits = _mm256_set1_epi8(-1);
  for (std::size_t i = 0; i < last; i += kCount) {
    const __m256i next = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(chars + i));
    digits = _mm256_min_epu8(digits, from_base64(next, bytes + i / 4 * 3));
  }
  const auto equals_to_a =
      static_cast<long long>(padding == 0 ? 0 : 0x0101ULL * ('=' ^ 'A') << (64 - 8 * padding));
  const __m256i unpadded = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(chars + last)) ^
                           _mm256_setr_epi64x(0, 0, 0, equals_to_a);
  digits = _mm256_min_epu8(digits, from_base64(unpadded, bytes + last / 4 * 3));
  const Chars folded =
      Chars(_mm_min_epu8(_mm256_castsi256_si128(digits), _mm256_extracti128_si256(digits, 1)));
  validity.require(~equal(folded, 0));
}

inline constexpr std::size_t kBytes = 24;

/// Encodes whole groups of three, at least `kBytes` bytes. The last vector overlaps the one before it.
[[gnu::target("avx2")]] inline void encode_groups(const std::uint8_t* bytes, std::size_t size, char for_62,
                                                  char for_63, std::uint8_t* chars) {
  // Each group as two big-endian pairs, of its first two bytes and of its last two.
  constexpr Chars kPairs = {1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10};
  // By how many of 25, 51, 52 ... 62 a digit's value is above.
  Chars offsets = Chars{} + wrap('0' - 52);
  offsets[0] = 'A';
  offsets[1] = wrap('a' - 26);
  offsets[12] = wrap(for_62 - 62);
  offsets[13] = wrap(for_63 - 63);
  for (std::size_t next = 0; next < size; next += kBytes) {
    const std::size_t i = std::min(next, size - kBytes);
    const __m256i halves =
        _mm256_setr_m128i(__m128i(load<Chars>(bytes + i)), __m128i(load<Chars>(bytes + i + 8)));
    const __m256i pairs =
        _mm256_shuffle_epi8(halves, _mm256_setr_m128i(__m128i(kPairs), __m128i(kPairs + 4)));
    const __m256i even =
        _mm256_mulhi_epu16(pairs & _mm256_set1_epi32(0x0FC0FC00), _mm256_set1_epi32(0x04000040));
    const __m256i odd =
        _mm256_mullo_epi16(pairs & _mm256_set1_epi32(0x003F03F0), _mm256_set1_epi32(0x01000010));
    const __m256i sixes = even | odd;
    const __m256i rank = _mm256_sub_epi8(_mm256_subs_epu8(sixes, _mm256_set1_epi8(51)),
                                         _mm256_cmpgt_epi8(sixes, _mm256_set1_epi8(25)));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(chars + i / 3 * 4),
                        _mm256_add_epi8(sixes, look_up(offsets, rank)));
  }
}

}  // namespace gpucrypt::digits::avx2
#endif
