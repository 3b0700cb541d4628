// bigint: sums, products, quotients and inverses of long integers.
#include <fmt/format.h>

#include "core/families/integers/bigint_problem.hpp"
#include "core/families/integers/commands.hpp"
#include "core/families/integers/operands.hpp"

namespace gpucrypt {
namespace {

class Bigint final : public StatelessOperation {
 public:
  static constexpr Field kA{0, "a", Type::integer, Field::Role::main, kMaxBigintBits};
  static constexpr Field kB{1, "b", Type::integer, Field::Role::optional, kMaxBigintBits};
  static constexpr Field kModulus{2, "modulus", Type::integer, Field::Role::optional, kMaxBigintBits};
  static constexpr ResultField kResult{"result", Type::integer};
  static constexpr ResultField kRemainder{"remainder", Type::integer};

  Bigint(BigintOp op, const std::optional<Integer>& modulus) : sorter_(op), identity_(identity_of(modulus)) {
    if (!modulus) return;
    width_ = byte_length(*modulus);
    modulus_ = limbs_of(*modulus);
  }

  std::vector<ResultField> results() const override {
    const BigintOp op = sorter_.layout().op;
    if (op == BigintOp::cmp) return {{kResult.name, Type::sign, 1}};
    return op == BigintOp::divmod ? std::vector{kResult, kRemainder} : std::vector{kResult.of_width(width_)};
  }
  std::size_t main_width() const override { return width_; }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&sorter_.likely_problem(modulus_)}; }
  std::string identity() const override { return identity_; }

  void pack(const Item& item, Packer& packer) const override {
    const BigintLayout layout = sorter_.layout();
    const LimbView a = item.integer(kA);
    const LimbView b = layout.has_b() ? item.integer(kB) : LimbView();
    LimbView modulus;
    if (layout.has_modulus()) modulus = own_value(item, kModulus, !modulus_.empty()).value_or(modulus_);
    sorter_.add(a, b, modulus, packer);
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    require_inverse(outcome.status);
    const BigintLayout layout = static_cast<const BigintProblem*>(outcome.problem)->layout();
    const LimbView magnitude = as_limbs(outcome.output).first(layout.result_limbs());
    if (layout.has_modulus())
      return set_residue(answers, bytes_of(magnitude), as_limbs(outcome.input).last(layout.limbs), width_);

    const LimbView extra = as_limbs(outcome.output).last(layout.extra_limbs());
    const bool negative = layout.has_sign() && extra[0] != 0;
    if (layout.op == BigintOp::cmp)
      return answers.set_byte(0, negative ? -1 : static_cast<int>(magnitude[0]));
    set_shortest(answers, 0, magnitude, negative);
    if (layout.op == BigintOp::divmod) set_shortest(answers, 1, extra, false);
  }

 private:
  static void set_shortest(Answers& answers, std::size_t column, LimbView number, bool negative) {
    const int bits = std::max(bit_length(without_leading_zeros(number)), 1);
    answers.set_integer(column, bytes_of(number), divide_up(bits, 8), negative);
  }

  BigintSorter sorter_;
  std::string identity_;
  std::vector<Limb> modulus_;
  std::size_t width_ = 0;
};

std::unique_ptr<Operation> make_bigint(const Arguments& arguments) {
  const std::string name = arguments.text("operation");
  const auto op = static_cast<BigintOp>(std::ranges::find(kBigintOpNames, name) - kBigintOpNames.begin());
  if (arguments.has("modulus") && !BigintLayout{op}.has_modulus()) {
    throw JobError(
        fmt::format("--modulus goes with modadd, modsub, modmul, modinv and montmul, not with {}", name));
  }
  const std::optional<Integer> modulus = read_modulus(arguments, kMaxBigintBits);
  if (op == BigintOp::montmul && modulus && *modulus % 2 == 0)
    throw JobError("--modulus: must be odd for montmul");
  return std::make_unique<Bigint>(op, modulus);
}

}  // namespace

BatchCommand bigint_command() {
  return {
      .name = "bigint",
      .summary = "Add, multiply, divide and invert long integers",
      .details =
          "Only divmod has a remainder. montmul is a*b/R, where R is 2^32 for each 32 bits of the modulus.\n"
          "Nothing here is constant-time.",
      .example = "seq 1 10 | gpucrypt bigint modinv --modulus 11 --decimal --raw",
      .schema = {{Bigint::kA, Bigint::kB, Bigint::kModulus}},
      .results = {Bigint::kResult, Bigint::kRemainder},
      .options = {{.name = "operation",
                   .kind = Option::Kind::value,
                   .help = "What to compute",
                   .choices = {kBigintOpNames.begin(), kBigintOpNames.end()},
                   .positional = true,
                   .required = true},
                  modulus_option()},
      .make_operation = make_bigint};
}

}  // namespace gpucrypt
