// Arithmetic modulo a group's order or a curve's prime on the host, with GMP's functions for secrets.
#pragma once

#include <array>

#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

/// A number of up to 576 bits that wipes itself.
struct SecretScalar {
  static constexpr int kWords = 576 / GMP_LIMB_BITS;

  std::array<mp_limb_t, kWords> words{};

  ~SecretScalar() { wipe(words); }

  /// Not constant-time.
  static SecretScalar of(const Integer& value);

  static SecretScalar of_little_endian(ByteView bytes);
  static SecretScalar of_octets(ByteView big_endian);

  bool operator==(const SecretScalar& other) const;

  ByteView little_endian(std::size_t size) const {
    return {reinterpret_cast<const Byte*>(words.data()), size};
  }
  Byte* bytes() { return reinterpret_cast<Byte*>(words.data()); }
};

/// Needs whole, aligned words. Not constant-time.
bool is_below(ByteView little_endian, const Integer& bound);

/// Every result is below the order. Not for several threads at once.
class SecretScalars {
 public:
  explicit SecretScalars(const Integer& order);

  /// Takes up to 144 bytes.
  SecretScalar reduce(ByteView little_endian);

  /// True if it is from 1 to the order less one.
  bool is_in_range(const SecretScalar& a);

  /// a b + c
  SecretScalar multiply_add(const SecretScalar& a, const SecretScalar& b, const SecretScalar& c = {});

  /// Needs `a` other than zero. Hides it behind a random factor from GMP's variable-time inversion.
  SecretScalar invert(const SecretScalar& a);

 private:
  SecretScalar reduce_wide(mp_size_t size);

  Integer order_;
  mp_size_t size_;
  SecretVector<mp_limb_t> wide_;
  SecretVector<mp_limb_t> scratch_;
};

}  // namespace gpucrypt
