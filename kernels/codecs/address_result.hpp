// An Ethereum address as a result: its bytes, or its text.
#pragma once

#include "kernels/stage/column.hpp"

namespace gpucrypt {

inline constexpr std::size_t kAddressBytes = 20;
inline constexpr std::size_t kAddressTextBytes = 2 + 2 * kAddressBytes;
/// An address as text is followed by its bytes, which an array on a GPU can then show.
inline constexpr std::size_t kAddressRoom = kAddressTextBytes + kAddressBytes;

/// `address` is the bytes of an `Address`.
GC_HD void set_address(const Column& results, std::size_t item, ByteView address, bool as_text) {
  if (!as_text) return results.set(item, address.first(kAddressBytes));
  const ByteSpan text = results.make(item, kAddressTextBytes);
  text[0] = '0';
  text[1] = 'x';
  copy_to(address.last(2 * kAddressBytes), &text[2]);
  copy_to(address.first(kAddressBytes), text.data() + text.size());
}

}  // namespace gpucrypt
