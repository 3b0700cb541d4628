// Copies much to memory that the processor will not read again.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

/// Needs `to` aligned to 16 bytes. Its stores pass the caches by, and it reads four pages at once, since a
/// core fetches ahead only within a page.
inline void copy_streaming(ByteView from, Byte* to) {
#ifdef __SSE2__
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kPages = 4;
  constexpr std::size_t kLine = 64;
  for (; from.size() >= kPages * kPage; from = from.subspan(kPages * kPage), to += kPages * kPage) {
    for (std::size_t line = 0; line < kPage; line += kLine) {
      for (std::size_t start = line; start < kPages * kPage; start += kPage) {
        __builtin_prefetch(from.data() + start + 4 * kLine);
        for (std::size_t at = start; at < start + kLine; at += sizeof(__m128i))
          _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(&from[at])));
      }
    }
  }
  _mm_sfence();
#endif
  copy_to(from, to);
}

}  // namespace gpucrypt
