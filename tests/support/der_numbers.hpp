// ECDSA signatures as DER, to and from big-endian numbers of one width.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/codecs/der_signature.hpp"

namespace gpucrypt::test {

inline std::vector<Byte> der_of(ByteView r, ByteView s) {
  std::vector<Byte> der(der_signature::most_bytes(r.size()));
  der.resize(
      der_signature::write(std::vector(r.rbegin(), r.rend()), std::vector(s.rbegin(), s.rend()), der.data()));
  return der;
}

inline bool read_der(ByteView der, ByteSpan r, ByteSpan s) {
  ByteView digits[2];
  if (!der_signature::read(der, r.size(), digits[0], digits[1])) return false;
  for (const auto& [from, to] : {std::pair(digits[0], r), {digits[1], s}}) {
    std::ranges::fill(to, 0);
    copy_to(from, to.last(from.size()).data());
  }
  return true;
}

}  // namespace gpucrypt::test
