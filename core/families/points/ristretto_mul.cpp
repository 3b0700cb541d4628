#include "core/families/points/ristretto_mul.hpp"

#include "core/families/points/ecmul_fields.hpp"

namespace gpucrypt {
namespace {

ItemError explain_element(const Fault& fault, std::string_view field) {
  if (fault.reason != Reason::at_infinity) return PointBytes(ristretto::curve()).explain(fault, field);
  return {ErrorCode::bad_point, "point: is the identity, which the job's scalar is not applied to"};
}

ristretto::Encoding chosen_element(const Arguments& arguments) {
  if (!arguments.has("point")) return ristretto::generator();
  const SecretBytes given = arguments.bytes("point", Type::bytes);
  if (given.size() != ristretto::kBytes)
    throw explain_element({.reason = Reason::wrong_length, .detail = given.size()}, "point");
  if (!ristretto::is_valid(given)) throw explain_element({Reason::off_curve}, "point");
  ristretto::Encoding element;
  copy_to(given, element.data());
  return element;
}

class RistrettoMul final : public Operation {
 public:
  explicit RistrettoMul(const Arguments& arguments)
      : scalars_(arguments, std::nullopt, ristretto::curve()),
        needs_points_(ecmul_fields::needs_points(arguments)),
        has_secret_results_(ecmul_fields::gives_shared_secrets(arguments)),
        base_(chosen_element(arguments)) {}

  std::vector<ResultField> results() const override { return {kPointResult.of_width(ristretto::kBytes)}; }
  std::size_t main_width() const override { return ristretto::kBytes; }
  bool keeps_host_busy() const override { return scalars_.inverts_each(); }
  Secrecy secrecy() const override { return scalars_.secrecy(); }
  bool has_secret_results() const override { return has_secret_results_; }
  std::string identity() const override { return ristretto::curve().name + scalars_.identity(); }

  std::vector<const Problem*> problems() const override {
    if (scalars_.source().is_shared()) return {&on_own_point_};
    return {&on_base_, &on_own_point_};
  }

  void run(Block& block) const override {
    using namespace ecmul_fields;
    const bool has_one_scalar = scalars_.source().is_shared();
    const Routing has_point = block.route_records(!block.has(kInfinity), [&](const Record& record) {
      if (!has_one_scalar) record.require(kScalar);
      if (record.has(kX) || record.has(kY))
        throw ItemError(ErrorCode::bad_record, "x, y: ristretto255 has no coordinates; give point");
      return has_own_point(record, needs_points_) || has_one_scalar ? 1 : 0;
    });
    const MultiplyingElements codec{scalars_.of_items(block, kScalar, JobScalars::Long::reduced),
                                    scalars_.source().bytes_in_input(), block.column(kPoint),
                                    block.put(ByteView(base_)), block.result(0)};
    block.compute(has_point, [&](Way way) {
      return Route(way != 0 ? on_own_point_ : on_base_, codec, explain_element);
    });
  }

 private:
  JobScalars scalars_;
  bool needs_points_;
  bool has_secret_results_;
  ristretto::Encoding base_;
  RistrettoProblem on_base_{ScalarSource::of_each_item(ristretto::curve()), base_};
  RistrettoProblem on_own_point_{scalars_.source()};
};

}  // namespace

std::unique_ptr<Operation> make_ristretto_mul(const Arguments& arguments) {
  return std::make_unique<RistrettoMul>(arguments);
}

}  // namespace gpucrypt
