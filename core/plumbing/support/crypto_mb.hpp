// Intel's crypto_mb, which works on eight items at once with AVX-512 IFMA. Only crypto_mb.cpp sees its
// headers.
#pragma once

#include <array>
#include <bitset>

#include "core/plumbing/support/bytes.hpp"
#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

/// Numbers are little-endian, in whole aligned words, unless a function says otherwise. The library leaves
/// secrets in `scratch`, which is sized as needed. Thread-safe.
class CryptoMb {
 public:
  static constexpr std::size_t kLanes = 8;

  using In = std::array<const Byte*, kLanes>;
  using Out = std::array<Byte*, kLanes>;
  using Passed = std::bitset<kLanes>;  ///< The lanes that the library had no complaint about.

  /// The lengths of the moduli that it takes.
  static constexpr std::array kModulusBits = {1024, 2048, 3072, 4096};
  static constexpr unsigned kPublicExponent = 65537;

  /// Each is half as long as the modulus.
  struct RsaFactors {
    SecretBytes p, q;
    SecretBytes exponent_p, exponent_q;
    SecretBytes q_inverse;  ///< Modulo p.
  };

  /// Scalars must be below the order, and fail if they are zero. Coordinates must be below the prime.
  class NistCurve {
   public:
    virtual ~NistCurve() = default;

    virtual Passed times_generator(Out x, Out y, const In& scalar) const = 0;
    /// The same without its inversion: the product is (x / z^2, y / z^3).
    virtual Passed times_generator_jacobian(Out x, Out y, Out z, const In& scalar) const = 0;
    /// The product is its x alone, big-endian. A point that is not on the curve fails.
    virtual Passed times_point(Out product, const In& scalar, const In& x, const In& y) const = 0;
    /// (z + r key) / nonce. That and z are big-endian.
    virtual Passed finish_signature(Out s, const In& z, const In& r, const In& nonce_inverse,
                                    const In& key) const = 0;
  };

  virtual ~CryptoMb() = default;

  /// Version 2.3 gets R^2 wrong for some moduli with long runs of equal bits, and then gives wrong powers
  /// without a complaint. `power` and `rsa_public` may be believed only in the lanes that pass this.
  Passed handles(const In& modulus, int bits, SecretBytes& scratch) const;
  bool handles(const Integer& modulus) const;

  /// Needs an odd modulus of `bits` or `bits` - 1 bits, and no operand longer than `bits`.
  virtual Passed power(const Out& result, const In& base, const In& exponent, int exponent_bits,
                       const In& modulus, int bits, SecretBytes& scratch) const = 0;

  /// `from` and `to` are big-endian. The private operation is neither blinded nor checked.
  virtual Passed rsa_public(const Out& to, const In& from, ByteView modulus, SecretBytes& scratch) const = 0;
  virtual Passed rsa_private(const Out& to, const In& from, const RsaFactors& key,
                             SecretBytes& scratch) const = 0;

  /// P-256, P-384 or P-521.
  virtual const NistCurve& curve(int bits) const = 0;
};

/// False if GPUCRYPT_NO_CRYPTO_MB is set.
bool may_use_intel_libraries();

/// Null if that is so, the build lacks the library, or the processor lacks its instructions.
const CryptoMb* crypto_mb();

/// What `make` gives for each lane.
template <class Make>
auto each_lane(Make make) {
  std::array<decltype(make(std::size_t{})), CryptoMb::kLanes> values;
  for (std::size_t lane = 0; lane < values.size(); ++lane) values[lane] = make(lane);
  return values;
}

inline CryptoMb::In in_all_lanes(const Byte* shared) {
  return each_lane([shared](std::size_t /*lane*/) { return shared; });
}

/// Each pointer, `offset` bytes further on.
template <class Pointers>
Pointers shifted(const Pointers& pointers, std::size_t offset) {
  return each_lane([&](std::size_t lane) { return pointers[lane] + offset; });
}

/// Room for a value in each lane. It starts zeroed, and is wiped.
class LaneBytes {
 public:
  explicit LaneBytes(std::size_t size)
      : size_(size), stride_(round_up<std::size_t>(size, 16)), bytes_(CryptoMb::kLanes * stride_, 0) {}

  ByteSpan operator[](std::size_t lane) { return {&bytes_[lane * stride_], size_}; }

  CryptoMb::In in() const {
    return each_lane([this](std::size_t lane) { return &bytes_[lane * stride_]; });
  }
  CryptoMb::Out out() {
    return each_lane([this](std::size_t lane) { return &bytes_[lane * stride_]; });
  }

 private:
  std::size_t size_;
  std::size_t stride_;
  SecretBytes bytes_;
};

}  // namespace gpucrypt
