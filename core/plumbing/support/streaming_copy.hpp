// Copies much to memory that the processor will not read again soon.
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

/// Its stores pass the caches by. They go in order, which AMD's cores need, while four pages are fetched side
/// by side, since Intel's fetch ahead only within a page.
inline void copy_streaming(ByteView from, Byte* to) {
#ifdef __SSE2__
  constexpr std::size_t kPage = 4096;
  constexpr std::size_t kPages = 4;
  constexpr std::size_t kStride = kPages * kPage;
  constexpr std::size_t kLine = 64;
  if (from.size() >= 2 * kStride) {
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(to) % kLine;
    to = copy_to(from.first(head), to);
    for (from = from.subspan(head); from.size() >= kStride; from = from.subspan(kStride), to += kStride) {
      const Byte* const next = from.data() + std::min(kStride, from.size() - kStride);
      for (std::size_t line = 0; line < kStride / kLine; ++line) {
        __builtin_prefetch(next + line % kPages * kPage + line / kPages * kLine, 0, 2);
        for (std::size_t at = line * kLine; at < (line + 1) * kLine; at += sizeof(__m128i))
          _mm_stream_si128(reinterpret_cast<__m128i*>(to + at),
                           _mm_loadu_si128(reinterpret_cast<const __m128i*>(&from[at])));
      }
    }
    _mm_sfence();
  }
#endif
  copy_to(from, to);
}

}  // namespace gpucrypt
