#include "core/integers/arithmetic.hpp"

#include <fmt/core.h>

namespace gpucrypt {
namespace {

/// The record's own value, if it has one. Throws an ItemError if it has none and none is shared.
std::optional<LimbView> own_value(Record& record, Field field, int max_bits, bool shared) {
  if (record.has(field)) return record.integer(field, max_bits);
  if (shared) return std::nullopt;
  throw ItemError(ErrorCode::missing_field,
                  fmt::format("{0}: missing; give it in the record or with --{0}", name_of(field)));
}

std::string identity_of(const std::optional<Integer>& value) {
  return (value ? value->get_str(16) : "") + ";";
}

class Modexp final : public StatelessOperation {
 public:
  explicit Modexp(SharedOperands shared) : sorter_(std::move(shared)) {}

  Schema schema() const override {
    return {.fields = {Field::base, Field::exponent, Field::modulus}, .main = Field::base};
  }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return true; }
  std::vector<const Problem*> problems() const override { return sorter_.likely_problems(); }

  std::string identity() const override {
    const SharedOperands& shared = sorter_.shared();
    return identity_of(shared.base) + identity_of(shared.exponent) + identity_of(shared.modulus);
  }

  void pack(Record& record, Packer& packer) const override {
    const SharedOperands& shared = sorter_.shared();
    sorter_.add({own_value(record, Field::base, kMaxModexpBits, shared.base.has_value()),
                 own_value(record, Field::exponent, kMaxModexpBits, shared.exponent.has_value()),
                 own_value(record, Field::modulus, kMaxModexpBits, shared.modulus.has_value())},
                packer);
  }

  void finish(const Outcome& outcome, ResultWriter& result) const override {
    result.integer(Field::result, as_limbs(outcome.output));
  }

 private:
  ModexpSorter sorter_;
};

class Bigint final : public StatelessOperation {
 public:
  Bigint(BigintOp op, const std::optional<Integer>& modulus) : sorter_(op), identity_(identity_of(modulus)) {
    if (!modulus) return;
    modulus_.resize(divide_up(bit_length(*modulus), kLimbBits));
    to_limbs(*modulus, modulus_);
  }

  Schema schema() const override {
    return {.fields = {Field::a, Field::b, Field::modulus}, .main = Field::a};
  }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&sorter_.likely_problem(modulus_)}; }
  std::string identity() const override { return identity_; }

  void pack(Record& record, Packer& packer) const override {
    const BigintLayout layout = sorter_.layout();
    const LimbView a = record.integer(Field::a, kMaxBigintBits);
    const LimbView b = layout.has_b() ? record.integer(Field::b, kMaxBigintBits) : LimbView();
    LimbView modulus;
    if (layout.has_modulus()) {
      modulus = own_value(record, Field::modulus, kMaxBigintBits, !modulus_.empty()).value_or(modulus_);
    }
    sorter_.add(a, b, modulus, packer);
  }

  void finish(const Outcome& outcome, ResultWriter& result) const override {
    require_inverse(outcome.status);
    const BigintLayout layout = static_cast<const BigintProblem*>(outcome.problem)->layout();
    const LimbView magnitude = as_limbs(outcome.output).first(layout.result_limbs());
    const LimbView extra = as_limbs(outcome.output).last(layout.extra_limbs());
    const bool negative = layout.has_sign() && extra[0] != 0;
    if (layout.op == BigintOp::cmp)
      return result.number(Field::result, negative ? -1 : static_cast<int>(magnitude[0]));
    result.integer(Field::result, magnitude, 0, negative);
    if (layout.op == BigintOp::divmod) result.integer(Field::remainder, extra);
  }

 private:
  BigintSorter sorter_;
  std::string identity_;
  std::vector<Limb> modulus_;
};

}  // namespace

std::unique_ptr<Operation> make_modexp(SharedOperands shared) {
  return std::make_unique<Modexp>(std::move(shared));
}

std::unique_ptr<Operation> make_bigint(BigintOp op, const std::optional<Integer>& modulus) {
  return std::make_unique<Bigint>(op, modulus);
}

}  // namespace gpucrypt
