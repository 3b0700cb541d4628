// Ethereum's address of a public key: the last 20 bytes of Keccak-256 of x and y. As text (EIP-55) it is hex,
// with a capital wherever Keccak-256 of the small letters has a digit of 8 or more.
#pragma once

#include "kernels/hash/keccak.hpp"
#include "kernels/signature/byte_order.hpp"
#include "kernels/signature/scalar_field.hpp"

namespace gpucrypt {

/// Takes as much room as the coordinates that it replaces.
struct Address {
  static constexpr int kBytes = 20;

  Uint<kBytes / kLimbBytes + 1> bytes;  ///< And a limb of zero.
  Uint<2 * kBytes / kLimbBytes> digits;
};

/// The values of hex digits 4 i to 4 i + 3, one to a byte.
template <int N>
GC_HD Limb four_digits(const Uint<N>& bytes, int i) {
  const Limb pair = bytes[i / 2] >> i % 2 * 16;
  const Limb apart = (pair & 0xFF) | (pair & 0xFF00) << 8;
  return (apart >> 4 | apart << 8) & 0x0F0F0F0F;
}

GC_HD Address address_of(const Uint<8>& x, const Uint<8>& y) {
  constexpr Limb kOnes = 0x01010101;
  const Uint<16> key = concatenate(reversed_bytes(x), reversed_bytes(y));
  Address address{.bytes = slice<6>(keccak::digest(key), 3)};
  GC_UNROLL
  for (int i = 0; i < 10; ++i) {
    const Limb values = four_digits(address.bytes, i);
    const Limb letters = (values + 6 * kOnes) >> 4 & kOnes;
    address.digits[i] = values + '0' * kOnes + ('a' - '0' - 10) * letters;
  }
  const Uint<8> checksum = keccak::digest(address.digits);
  GC_UNROLL
  for (int i = 0; i < 10; ++i) {
    const Limb letters = address.digits[i] >> 6 & kOnes;
    address.digits[i] -= ('a' - 'A') * (letters & four_digits(checksum, i) >> 3);
  }
  return address;
}

struct EthereumAddress {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  Place coordinates;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Cells cells = coordinates.of(batch, thread.index);
    const Address address = address_of(cells.get<Uint<8>>(0), cells.get<Uint<8>>(1));
    cells.put(concatenate(address.bytes, address.digits));
  }
};

}  // namespace gpucrypt
