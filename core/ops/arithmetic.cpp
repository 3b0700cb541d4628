#include "core/ops/arithmetic.hpp"

#include <fmt/core.h>

namespace gpucrypt {
namespace {

/// The record's own value, if it has one. Throws a RecordError if it has none and none is shared.
std::optional<LimbView> own_value(Record& record, Field field, int max_bits, bool shared) {
  if (record.has(field)) return record.integer(field, max_bits);
  if (shared) return std::nullopt;
  throw RecordError(error_code::missing_field,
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

}  // namespace

std::unique_ptr<Operation> make_modexp(SharedOperands shared) {
  return std::make_unique<Modexp>(std::move(shared));
}

}  // namespace gpucrypt
