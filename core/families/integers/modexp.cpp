// modexp: powers modulo an integer.
#include "core/families/integers/commands.hpp"
#include "core/families/integers/modexp_problem.hpp"
#include "core/families/integers/operands.hpp"

namespace gpucrypt {
namespace {

class Modexp final : public StatelessOperation {
 public:
  static constexpr Field kBase{0, "base", Type::integer, Field::Role::main, kMaxModexpBits};
  static constexpr Field kExponent{1, "exponent", Type::integer, Field::Role::needed, kMaxModexpBits};
  static constexpr Field kModulus{2, "modulus", Type::integer, Field::Role::needed, kMaxModexpBits};
  static constexpr ResultField kResult{"result", Type::integer};

  explicit Modexp(SharedOperands shared)
      : width_(shared.modulus ? byte_length(*shared.modulus) : 0), sorter_(std::move(shared)) {}

  std::vector<ResultField> results() const override { return {kResult.of_width(width_)}; }
  std::size_t main_width() const override { return width_; }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return true; }
  std::vector<const Problem*> problems() const override { return sorter_.likely_problems(); }

  std::string identity() const override {
    const SharedOperands& shared = sorter_.shared();
    return identity_of(shared.base) + identity_of(shared.exponent) + identity_of(shared.modulus);
  }

  void pack(const Item& item, Packer& packer) const override {
    const SharedOperands& shared = sorter_.shared();
    sorter_.add({own_value(item, kBase, shared.base.has_value()),
                 own_value(item, kExponent, shared.exponent.has_value()),
                 own_value(item, kModulus, shared.modulus.has_value())},
                packer);
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    const ModexpLayout at = static_cast<const ModexpProblem*>(outcome.problem)->layout();
    set_residue(answers, outcome.output,
                as_limbs(outcome.input).subspan(at.modulus_start(), at.modulus_limbs), width_);
  }

 private:
  std::size_t width_;
  ModexpSorter sorter_;
};

}  // namespace

BatchCommand modexp_command() {
  return {
      .name = "modexp",
      .summary = "Raise integers to powers modulo others",
      .details =
          "A modulus given once, with --modulus, is much faster on a GPU than the same one in each record.\n"
          "Give a secret as @FILE, which keeps it out of the shell's history.",
      .example = "seq 2 100 | gpucrypt modexp --exponent 65537 --modulus 1000003 --decimal --raw",
      .schema = {{Modexp::kBase, Modexp::kExponent, Modexp::kModulus}},
      .results = {Modexp::kResult},
      .options = {integer_option("base", "The base for records without one", true),
                  integer_option("exponent", "The exponent for records without one", true), modulus_option()},
      .make_operation = [](const Arguments& arguments) {
        return std::make_unique<Modexp>(SharedOperands{arguments.integer("base", kMaxModexpBits),
                                                       arguments.integer("exponent", kMaxModexpBits),
                                                       read_modulus(arguments, kMaxModexpBits)});
      }};
}

}  // namespace gpucrypt
