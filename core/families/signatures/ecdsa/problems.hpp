// ECDSA on a named curve. Numbers in items are little-endian, each in `number_bytes`. An input starts with z,
// the digest as a number below the order; a signature is r and then s.
#pragma once

#include <optional>

#include "core/engine/problem.hpp"
#include "core/parameters/curves/point_bytes.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

class EcdsaProblem : public Problem {
 public:
  const Curve& curve() const { return curve_; }
  const PointBytes& layout() const { return layout_; }
  std::size_t number_bytes() const { return layout_.coordinate_bytes(); }

  /// The width of r and s in a raw signature.
  std::size_t order_bytes() const { return order_bytes_; }

  /// Number `index` of an input or output.
  template <class Bytes>
  Bytes number_of(Bytes item, int index) const {
    return item.subspan(index * number_bytes(), number_bytes());
  }

 protected:
  static std::size_t numbers_bytes(const Curve& curve, int count) {
    return count * PointBytes(curve).coordinate_bytes();
  }

  /// `curve` must outlast the problem.
  EcdsaProblem(std::string_view task, const Curve& curve, std::size_t input_bytes, std::size_t output_bytes);

 private:
  const Curve& curve_;
  PointBytes layout_{curve_};
  std::size_t order_bytes_ = byte_length(curve_.order);
};

/// The input is z, and the private key unless all items share one. The output is the signature, with the
/// nonce of RFC 6979. A recoverable one ends with a quad that starts with v, which is 0 or 1.
class EcdsaSignProblem final : public EcdsaProblem {
 public:
  static constexpr std::string_view kTask = "ecdsa-sign";

  struct SharedKey {
    SecretBytes secret;  ///< Big-endian at the order's width.
    AffinePoint point;
  };

  struct Form {
    Hash hash;     ///< Of the nonces' HMAC.
    bool checked;  ///< The nonce is derived twice, and the result is verified.
    bool recoverable = false;
  };

  EcdsaSignProblem(const Curve& curve, std::optional<SharedKey> shared_key, const Form& form);

  const std::optional<SharedKey>& shared_key() const { return shared_key_; }
  Hash hash() const { return form_.hash; }
  bool checked() const { return form_.checked; }
  bool recoverable() const { return form_.recoverable; }

  template <class Bytes>
  Bytes key_of(Bytes input) const {
    return number_of(input, 1);
  }

  /// Writes an item's key, shared or not, big-endian at the order's width.
  void read_key(ByteView input, ByteSpan key) const;

  /// The users of secp256k1 expect the smaller of s and n - s.
  bool wants_low_s() const { return curve().id == CurveId::secp256k1; }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  std::optional<SharedKey> shared_key_;
  Form form_;
};

/// The input is z, the signature, and a packed public key unless all items share one. The output and the
/// status are those of kernels/signature/verdict.hpp.
class EcdsaVerifyProblem final : public EcdsaProblem {
 public:
  static constexpr std::string_view kTask = "ecdsa-verify";

  EcdsaVerifyProblem(const Curve& curve, std::optional<AffinePoint> shared_key);

  const std::optional<AffinePoint>& shared_key() const { return shared_key_; }

  template <class Bytes>
  Bytes key_of(Bytes input) const {
    return input.subspan(3 * number_bytes());
  }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  std::optional<AffinePoint> shared_key_;
};

}  // namespace gpucrypt
