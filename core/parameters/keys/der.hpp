// ASN.1 values, read in place. OpenSSL's decoders copy what they read, and free some copies of a key unwiped.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "core/plumbing/support/bytes.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {

/// A value that is malformed or missing is *absent*, and so is all that is asked of it. Takes BER too, since
/// PKCS#12 files often are.
struct Der {
  enum Tag : Byte {
    absent = 0,
    integer = 0x02,
    bit_string = 0x03,
    octet_string = 0x04,
    object_id = 0x06,
    sequence = 0x30,
    constructed = 0x20,  ///< The bit that marks a value made of others.
    field = 0xA0,        ///< [0]; add n for [n].
  };

  Byte tag = absent;
  ByteView contents;
  ByteView whole;  ///< With its tag and length.

  /// The value that `bytes` start with.
  static Der first_of(ByteView bytes);

  explicit operator bool() const { return tag != absent; }

  /// The values inside this one. An OCTET STRING may hold some too.
  Der operator[](std::size_t index) const;
  std::vector<Der> children() const;
  Der find(Byte wanted) const;

  /// True for a SEQUENCE whose first values have these tags.
  bool starts_with(std::initializer_list<Byte> tags) const;

  /// Of a BIT STRING of whole bytes; else empty.
  ByteView bits() const;

  /// Of an OCTET STRING, which BER may cut into pieces.
  SecretBytes octets() const;

  /// Of an INTEGER from 0 to 2^31 - 1.
  std::optional<int> small_integer() const;

  // Of an OBJECT IDENTIFIER: OpenSSL's number for it or zero, and its name or dotted digits.
  bool is(int nid) const;
  int nid() const;
  std::string name() const;
};

/// Null unless `value` is the structure that `Decode`, one of OpenSSL's d2i functions, reads.
template <auto Decode, auto Free>
auto decode_as(const Der& value) {
  const Byte* next = value.whole.data();
  auto* object = value ? Decode(nullptr, &next, static_cast<long>(value.whole.size())) : nullptr;
  return openssl::Owned<std::remove_pointer_t<decltype(object)>, Free>(object);
}

}  // namespace gpucrypt
