// Ed25519, on the bytes of RFC 8032.
#pragma once

#include "core/families/signatures/message_problem.hpp"

namespace gpucrypt {

/// An item's own key is its seed.
class Ed25519SignProblem final : public MessageSignProblem {
 public:
  static constexpr std::string_view kTask = "ed25519-sign";

  Ed25519SignProblem(std::optional<CurveKey> shared_key, std::size_t capacity, bool checked)
      : MessageSignProblem(kTask, CurveId::ed25519, std::move(shared_key), 0, capacity, checked) {}

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

class Ed25519VerifyProblem final : public MessageVerifyProblem {
 public:
  static constexpr std::string_view kTask = "ed25519-verify";

  /// A shared key must be a point of the curve.
  Ed25519VerifyProblem(std::optional<CurveKey> shared_key, std::size_t capacity)
      : MessageVerifyProblem(kTask, CurveId::ed25519, std::move(shared_key), capacity) {}

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

}  // namespace gpucrypt
