// The layout study's problem and cases.
#include <fmt/format.h>

#include "core/engine/constants.hpp"
#include "core/families/rsa/sample_key.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/study/study.hpp"
#include "kernels/study/layout.hpp"

namespace gpucrypt {
namespace {

using Method = ChainInMemory::Method;

constexpr int kLayoutBits = kLayoutLimbs * kLimbBits;
constexpr std::size_t kOperandBytes = kLayoutBits / 8;

// Enough that loading and storing an item count for little.
constexpr int kRoundsInMemory = 4;
constexpr int kRoundsInRegisters = 64;

class SquareAndMultiply final : public StudyProblem {
 public:
  explicit SquareAndMultiply(int rounds)
      : StudyProblem("layout", 2 * kOperandBytes, kOperandBytes), rounds_(rounds) {}

  const Integer& modulus() const { return modulus_; }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override {
    for (const ByteSpan operand : {input.first(kOperandBytes), input.last(kOperandBytes)})
      to_little_endian(values.below(modulus_, edge_cases), operand);
  }

  void solve(ByteView input, ByteSpan output) const override {
    Integer x = from_little_endian(input.first(kOperandBytes));
    const Integer factor = from_little_endian(input.last(kOperandBytes)) * over_r_squared_ % modulus_;
    for (int round = 0; round < rounds_; ++round) x = x * x * factor % modulus_;
    to_little_endian(x, output);
  }

 private:
  int rounds_;
  Integer modulus_ = sample_rsa_key(kLayoutBits).n;
  Integer over_r_squared_ = inverse(power_of_two(2 * kLayoutBits), modulus_);
};

Case chain_case(std::string name, std::string setting, const Step& step, int rounds) {
  const auto plan = [step](const Problem& problem) {
    Plan made{.program = {.steps = {step}, .scratch_bytes = ChainInMemory::kScratchLimbs * kLimbBytes}};
    set_modulus(emplace_constants<SharedModulus>(made.constants),
                static_cast<const SquareAndMultiply&>(problem).modulus());
    return made;
  };
  return {.kernel = study_kernel([rounds] { return std::make_unique<SquareAndMultiply>(rounds); }, plan),
          .name = std::move(name),
          .setting = std::move(setting),
          .operations_per_item = 2 * rounds};
}

struct Published {
  Method method;
  int coalesced;
  int shared_modulus;
  double per_second;
};

constexpr Published kLayoutFigures[] = {{Method::sos, 0, 0, 5.86e6},
                                        {Method::sos, 1, 0, 10.6e6},
                                        {Method::cios, 0, 0, 6.02e6},
                                        {Method::cios, 1, 0, 11.3e6},
                                        {Method::cios, 1, 1, 12.5e6},
                                        {Method::cios_with_sos_square, 1, 0, 17.1e6},
                                        {Method::cios_with_sos_square, 1, 1, 17.8e6}};

Case in_memory(std::string_view name, const ChainInMemory& stage) {
  Case one =
      chain_case(std::string(name),
                 fmt::format("{}, modulus in {} memory", stage.coalesced != 0 ? "coalesced" : "uncoalesced",
                             stage.shared_modulus != 0 ? "shared" : "global"),
                 make_step(stage, {.shared_bytes = ChainInMemory::kSharedBytes}), stage.rounds);
  for (const auto& [method, coalesced, shared_modulus, per_second] : kLayoutFigures) {
    if (method == stage.method && coalesced == stage.coalesced && shared_modulus == stage.shared_modulus)
      one.published = per_second;
  }
  return one;
}

}  // namespace

std::vector<Case> layout_cases() {
  constexpr std::pair<std::string_view, Method> kMethods[] = {
      {"SOS", Method::sos}, {"CIOS", Method::cios}, {"CIOS with SOS squaring", Method::cios_with_sos_square}};
  std::vector<Case> cases;
  for (const auto& [name, method] : kMethods) {
    for (const int coalesced : {0, 1}) {
      for (const int shared_modulus : {0, 1})
        cases.push_back(in_memory(name, {method, coalesced, shared_modulus, kRoundsInMemory}));
    }
  }
  const Step in_registers =
      make_step(ChainInRegisters{kRoundsInRegisters}, {.threads_per_item = ChainInRegisters::kLanes});
  cases.push_back(chain_case("--arith cios", "all in registers", in_registers, kRoundsInRegisters));
  // A random exponent takes a squaring for each bit, and a multiplication for every other.
  cases.push_back({.kernel = *own_kernels_matching("modexp binary cios-sos variable-time").front(),
                   .name = "modexp --kernel binary --arith cios-sos",
                   .setting = "all in registers",
                   .operations_per_item = kLayoutBits + kLayoutBits / 2});
  return cases;
}

}  // namespace gpucrypt
