// Ed25519, on the bytes of RFC 8032. An input ends with its message: 16 bytes that start with the length,
// little-endian, and then room for `capacity` bytes.
#pragma once

#include <array>
#include <optional>

#include "core/engine/problem.hpp"
#include "core/keys/curve_key.hpp"

namespace gpucrypt {

class Ed25519Problem : public Problem {
 public:
  static constexpr std::size_t kKeyBytes = 32;
  static constexpr std::size_t kSignatureBytes = 64;

  /// The size classes. Longer messages cost less to hash where they are than to copy to a GPU.
  static constexpr std::array<std::size_t, 4> kCapacities = {48, 240, 496, 1024};

  std::size_t capacity() const { return capacity_; }

  /// Where the message's part of an input starts.
  std::size_t message_offset() const { return input_bytes() - kLengthBytes - capacity_; }

  void put_message(ByteView message, ByteSpan input) const;
  ByteView message_of(ByteView input) const;

 protected:
  Ed25519Problem(std::string_view task, std::size_t bytes_before, std::size_t capacity,
                 std::size_t output_bytes);

  /// 32 random bytes or, for edge cases, any number of them.
  void put_test_message(TestValues& values, bool edge_cases, ByteSpan input) const;

 private:
  static constexpr std::size_t kLengthBytes = 16;

  std::size_t capacity_;
};

/// The input is the message, and the output its signature.
class Ed25519SignProblem final : public Ed25519Problem {
 public:
  static constexpr std::string_view kTask = "ed25519-sign";

  /// With `checked`, the project's kernels derive the nonce twice and verify the signature.
  Ed25519SignProblem(CurveKey key, std::size_t capacity, bool checked)
      : Ed25519Problem(kTask, 0, capacity, kSignatureBytes), key_(std::move(key)), checked_(checked) {}

  const CurveKey& key() const { return key_; }
  bool checked() const { return checked_; }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override {
    put_test_message(values, edge_cases, input);
  }

 private:
  CurveKey key_;
  bool checked_;
};

/// The input is the signature, the public key unless all items share one, and the message. The output and the
/// status are those of kernels/signature/verdict.hpp.
class Ed25519VerifyProblem final : public Ed25519Problem {
 public:
  static constexpr std::string_view kTask = "ed25519-verify";

  /// A shared key must be a point of the curve. Test inputs need its private part too.
  Ed25519VerifyProblem(std::optional<CurveKey> shared_key, std::size_t capacity);

  const std::optional<CurveKey>& shared_key() const { return shared_key_; }

  template <class Bytes>
  static Bytes key_of(Bytes input) {
    return input.subspan(kSignatureBytes, kKeyBytes);
  }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  std::optional<CurveKey> shared_key_;
};

}  // namespace gpucrypt
