// Byte strings, and containers that wipe what they held.
#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/target/bytes.hpp"

namespace gpucrypt {

inline constexpr std::size_t kHugePageBytes = 2 << 20;

/// A number as limbs, least significant first.
using LimbView = std::span<const Limb>;

/// Wipes memory before freeing it, and leaves new elements uninitialised.
template <class T>
struct WipingAllocator {
  using value_type = T;

  WipingAllocator() = default;
  template <class U>
  explicit WipingAllocator(const WipingAllocator<U>& /*other*/) {}

  T* allocate(std::size_t count) { return std::allocator<T>().allocate(count); }

  void deallocate(T* memory, std::size_t count) {
    explicit_bzero(memory, count * sizeof(T));
    std::allocator<T>().deallocate(memory, count);
  }

  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }

  bool operator==(const WipingAllocator&) const = default;
};

/// `resize` does not zero new elements. To add many, use `append` or `extend`: `insert` copies one by one.
template <class T>
using SecretVector = std::vector<T, WipingAllocator<T>>;
using SecretBytes = SecretVector<Byte>;

/// Adds `count` uninitialised elements and returns them.
template <class T>
std::span<T> extend(SecretVector<T>& vector, std::size_t count) {
  vector.resize(vector.size() + count);
  return std::span(vector).last(count);
}

/// Returns the end of the copy. GCC 12's std::ranges::copy takes constant values one by one.
template <class T>
requires(!std::is_same_v<T, Byte>) T* copy_to(std::span<const std::type_identity_t<T>> values, T* to) {
  if (!values.empty()) std::memcpy(to, values.data(), values.size_bytes());
  return to + values.size();
}

inline void append(SecretBytes& bytes, ByteView more) { copy_to(more, extend(bytes, more.size()).data()); }

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const Byte*>(text.data()), text.size()};
}

template <class T>
ByteView bytes_of(std::span<const T> values) {
  return {reinterpret_cast<const Byte*>(values.data()), values.size_bytes()};
}

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Needs bytes that are aligned as limbs are, as those of items and of integer columns are.
inline LimbView as_limbs(ByteView bytes) {
  return {reinterpret_cast<const Limb*>(bytes.data()), bytes.size() / sizeof(Limb)};
}
inline std::span<Limb> as_limbs(ByteSpan bytes) {
  return {reinterpret_cast<Limb*>(bytes.data()), bytes.size() / sizeof(Limb)};
}

inline LimbView without_leading_zeros(LimbView number) {
  while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
  return number;
}

/// In two's complement.
inline void negate_big_endian(ByteSpan number) {
  unsigned sum = 1;
  for (std::size_t i = number.size(); i-- > 0; sum >>= 8) {
    sum += number[i] ^ 0xFFU;
    number[i] = static_cast<Byte>(sum);
  }
}

}  // namespace gpucrypt
