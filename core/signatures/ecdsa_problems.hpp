// ECDSA on a named curve. Numbers in items are little-endian, each in `number_bytes`. An input starts with z,
// the digest as a number below the order; a signature is r and then s.
#pragma once

#include <openssl/obj_mac.h>

#include <optional>

#include "core/curves/point_bytes.hpp"
#include "core/engine/problem.hpp"
#include "core/support/hash.hpp"

namespace gpucrypt {

class EcdsaProblem : public Problem {
 public:
  const Curve& curve() const { return curve_; }
  const PointBytes& layout() const { return layout_; }
  std::size_t number_bytes() const { return layout_.coordinate_bytes(); }

  /// The width of r and s in a raw signature.
  std::size_t order_bytes() const { return order_.size(); }

  /// Writes z at the start of a zeroed input.
  void put_digest(ByteView digest, ByteSpan input) const;

 protected:
  /// `curve` must outlast the problem.
  EcdsaProblem(std::string_view task, const Curve& curve, std::size_t input_bytes, std::size_t output_bytes);

 private:
  const Curve& curve_;
  PointBytes layout_{curve_};
  std::vector<Byte> order_;  ///< Big-endian.
};

/// The output is the signature, with the nonce of RFC 6979.
class EcdsaSignProblem final : public EcdsaProblem {
 public:
  static constexpr std::string_view kTask = "ecdsa-sign";

  /// `key` is big-endian. With `checked`, the project's kernels derive the nonce twice and verify the result.
  EcdsaSignProblem(const Curve& curve, ByteView key, AffinePoint public_key, Hash hash, bool checked);

  ByteView key() const { return key_; }
  const AffinePoint& public_key() const { return public_key_; }
  Hash hash() const { return hash_; }
  bool checked() const { return checked_; }

  /// The users of secp256k1 expect the smaller of s and n - s.
  bool wants_low_s() const { return curve().nid == NID_secp256k1; }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  SecretBytes key_;
  AffinePoint public_key_;
  Hash hash_;
  bool checked_;
};

/// The input is z, the signature, and a packed public key unless all items share one. The output and the
/// status are those of kernels/signature/verdict.hpp.
class EcdsaVerifyProblem final : public EcdsaProblem {
 public:
  static constexpr std::string_view kTask = "ecdsa-verify";

  EcdsaVerifyProblem(const Curve& curve, std::optional<AffinePoint> shared_key);

  const std::optional<AffinePoint>& shared_key() const { return shared_key_; }

  /// Number 0 of an input is z, 1 is r and 2 is s.
  template <class Bytes>
  Bytes number_of(Bytes input, int index) const {
    return input.subspan(index * number_bytes(), number_bytes());
  }

  template <class Bytes>
  Bytes key_of(Bytes input) const {
    return input.subspan(3 * number_bytes());
  }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  std::optional<AffinePoint> shared_key_;
};

}  // namespace gpucrypt
