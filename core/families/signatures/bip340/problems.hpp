// Schnorr signatures on secp256k1, on the bytes of BIP-340.
#pragma once

#include "core/families/signatures/message_problem.hpp"

namespace gpucrypt {

/// An item's own key is little-endian, and aux comes just before the message.
class Bip340SignProblem final : public MessageSignProblem {
 public:
  static constexpr std::string_view kTask = "bip340-sign";
  static constexpr std::size_t kAuxBytes = 32;

  Bip340SignProblem(std::optional<CurveKey> shared_key, std::size_t capacity, bool checked)
      : MessageSignProblem(kTask, CurveId::secp256k1, std::move(shared_key), kAuxBytes, capacity, checked) {}

  template <class Bytes>
  Bytes aux_of(Bytes input) const {
    return input.first(message_offset()).last(kAuxBytes);
  }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

class Bip340VerifyProblem final : public MessageVerifyProblem {
 public:
  static constexpr std::string_view kTask = "bip340-verify";

  /// Only the x of a shared key counts.
  Bip340VerifyProblem(std::optional<CurveKey> shared_key, std::size_t capacity)
      : MessageVerifyProblem(kTask, CurveId::secp256k1, std::move(shared_key), capacity) {}

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

}  // namespace gpucrypt
