// HPKE after its KEM's arithmetic: the key schedule, and the cipher for one message.
#pragma once

#include "core/engine/problem.hpp"
#include "core/families/hpke/suite.hpp"

namespace gpucrypt::hpke {

/// Inputs and outputs are as `Layout` has them. The status is `ok` or, for opening, `kForged`.
class CipherProblem final : public Problem {
 public:
  static constexpr std::string_view kSealTask = "hpke-seal";
  static constexpr std::string_view kOpenTask = "hpke-open";

  // The lengths of a body are the powers of two from the one to the other.
  static constexpr std::size_t kLeastBody = 64;
  static constexpr std::size_t kMostBody = 16384;

  CipherProblem(const Suite& suite, AeadDirection direction, std::size_t body_bytes);

  const Suite& suite() const { return suite_; }
  AeadDirection direction() const { return direction_; }

  /// Without edge cases a message has 32 bytes, as most wrapped keys do.
  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  Suite suite_;
  AeadDirection direction_;
};

}  // namespace gpucrypt::hpke
