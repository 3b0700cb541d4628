// Strings of bytes at any alignment. A GPU is slow at single bytes, so it moves them in limbs and quads.
// Only addresses and sizes choose branches.
#pragma once

#include <cstring>
#include <span>

#include "kernels/target/carry.hpp"
#include "kernels/target/quad.hpp"

namespace gpucrypt {

using ByteView = std::span<const Byte>;
using ByteSpan = std::span<Byte>;

/// The four bytes at `from`, little-endian.
GC_HD Limb load_limb(const Byte* from) {
#ifdef __CUDA_ARCH__
  const auto skew = static_cast<int>(reinterpret_cast<std::uintptr_t>(from) % kLimbBytes);
  const Limb* const aligned = reinterpret_cast<const Limb*>(from - skew);
  return skew == 0 ? aligned[0] : funnel_right(aligned[0], aligned[1], 8 * skew);
#else
  Limb limb = 0;
  std::memcpy(&limb, from, sizeof limb);
  return limb;
#endif
}

/// Fills `to` by the widest stores that its alignment allows. `byte_at(i)` is its byte i, and `limb_at(i)`
/// the four from there on.
template <class ByteAt, class LimbAt>
GC_HD void store_widely(ByteSpan to, ByteAt byte_at, LimbAt limb_at) {
  const int size = static_cast<int>(to.size());
  const int skew = static_cast<int>(reinterpret_cast<std::uintptr_t>(to.data()) % sizeof(Quad));
  GC_ROLLED
  for (int i = 0; i < size;) {
    if ((skew + i) % 16 == 0 && i + 16 <= size) {
      *as_quads(to.data() + i) = {{limb_at(i), limb_at(i + 4), limb_at(i + 8), limb_at(i + 12)}};
      i += 16;
    } else if ((skew + i) % kLimbBytes == 0 && i + kLimbBytes <= size) {
      const Limb limb = limb_at(i);
      std::memcpy(__builtin_assume_aligned(to.data() + i, kLimbBytes), &limb, sizeof limb);
      i += kLimbBytes;
    } else {
      to[i] = byte_at(i);
      ++i;
    }
  }
}

/// The GPU's bodies of the functions below, which the host can test.
namespace widely {

GC_HD_NOINLINE void copy(const Byte* from, ByteSpan to) {
  store_widely(
      to, [=](int i) { return from[i]; }, [=](int i) { return load_limb(from + i); });
}

GC_HD_NOINLINE void copy_reversed(const Byte* from, ByteSpan to) {
  const Byte* const end = from + to.size();
  store_widely(
      to, [=](int i) { return end[-1 - i]; }, [=](int i) { return swap_bytes(load_limb(end - 4 - i)); });
}

GC_HD_NOINLINE void fill(ByteSpan to, Byte value) {
  store_widely(
      to, [=](int) { return value; }, [=](int) { return value * 0x01010101U; });
}

}  // namespace widely

/// Returns the end of the copy.
GC_HD Byte* copy_to(ByteView from, Byte* to) {
#ifdef __CUDA_ARCH__
  widely::copy(from.data(), {to, from.size()});
#else
  if (!from.empty()) std::memcpy(to, from.data(), from.size());
#endif
  return to + from.size();
}

/// Changes the byte order. The two may not overlap.
GC_HD void copy_reversed(ByteView from, Byte* to) {
#ifdef __CUDA_ARCH__
  widely::copy_reversed(from.data(), {to, from.size()});
#else
  std::size_t left = from.size();
  for (std::uint64_t word = 0; left >= sizeof word; left -= sizeof word, to += sizeof word) {
    std::memcpy(&word, from.data() + left - sizeof word, sizeof word);
    word = __builtin_bswap64(word);
    std::memcpy(to, &word, sizeof word);
  }
  while (left > 0) *to++ = from[--left];
#endif
}

GC_HD void fill_with(ByteSpan to, Byte value) {
#ifdef __CUDA_ARCH__
  widely::fill(to, value);
#else
  if (!to.empty()) std::memset(to.data(), value, to.size());
#endif
}

GC_HD_NOINLINE void xor_into(ByteSpan to, const Byte* mask) {
  store_widely(
      to, [=](int i) { return static_cast<Byte>(to[i] ^ mask[i]); },
      [=](int i) { return load_limb(to.data() + i) ^ load_limb(mask + i); });
}

GC_HD_NOINLINE void reverse_bytes(ByteSpan bytes) {
  Byte* low = bytes.data();
  Byte* high = low + bytes.size();
  if ((reinterpret_cast<std::uintptr_t>(low) | bytes.size()) % sizeof(Quad) == 0) {
    const auto reversed = [](const Quad& q) {
      return Quad{
          {swap_bytes(q.limbs[3]), swap_bytes(q.limbs[2]), swap_bytes(q.limbs[1]), swap_bytes(q.limbs[0])}};
    };
    for (; low < high; low += sizeof(Quad)) {
      high -= sizeof(Quad);
      const Quad kept = *as_quads(low);
      *as_quads(low) = reversed(*as_quads(high));
      *as_quads(high) = reversed(kept);
    }
  }
  for (; low + 1 < high; ++low) {
    const Byte kept = *low;
    *low = *--high;
    *high = kept;
  }
}

/// Zero only if `b` starts with `a`.
GC_HD_NOINLINE Limb differences(ByteView a, const Byte* b) {
  Limb bits = 0;
  std::size_t i = 0;
  for (; i + kLimbBytes <= a.size(); i += kLimbBytes) bits |= load_limb(a.data() + i) ^ load_limb(b + i);
  for (; i < a.size(); ++i) bits |= a[i] ^ b[i];
  return bits;
}

/// Zero only if all bytes are.
GC_HD_NOINLINE Limb any_bits(ByteView bytes) {
  Limb bits = 0;
  std::size_t i = 0;
  for (; i + kLimbBytes <= bytes.size(); i += kLimbBytes) bits |= load_limb(bytes.data() + i);
  for (; i < bytes.size(); ++i) bits |= bytes[i];
  return bits;
}

/// explicit_bzero for a small object, without a call. A GPU thread's own memory is not wiped.
template <class T>
GC_HD void wipe([[maybe_unused]] T& object) {
#ifndef __CUDA_ARCH__
  std::memset(&object, 0, sizeof object);
  asm volatile("" : : "r"(&object) : "memory");
#endif
}

}  // namespace gpucrypt
