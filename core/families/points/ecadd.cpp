// ecadd: sums of points.
#include "core/families/points/commands.hpp"
#include "core/families/points/point_fields.hpp"
#include "core/families/points/problems.hpp"

namespace gpucrypt {
namespace {

class EcAdd final : public StatelessOperation {
 public:
  static constexpr Field kX1 = coordinate_field(0, "x1", Field::Role::needed);
  static constexpr Field kY1 = coordinate_field(1, "y1");
  static constexpr Field kX2 = coordinate_field(2, "x2");
  static constexpr Field kY2 = coordinate_field(3, "y2");

  EcAdd(const Curve& curve, PointFormat format) : problem_(curve), results_(problem_.curve(), format) {}

  std::vector<ResultField> results() const override { return results_.fields(); }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&problem_}; }
  std::string identity() const override { return identity_of(problem_.curve()); }

  void pack(const Item& item, Packer& packer) const override {
    const ByteSpan input = packer.add_item(problem_);
    const std::size_t half = input.size() / 2;
    pack_coordinates(problem_.curve(), problem_.layout(), item, kX1, kY1, input.first(half));
    pack_coordinates(problem_.curve(), problem_.layout(), item, kX2, kY2, input.last(half));
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    if (outcome.status != Status::ok && outcome.status != point_status::at_infinity) {
      AffinePoint first;
      const bool first_is_valid =
          problem_.layout().unpack(outcome.input.first(outcome.input.size() / 2), first) == Status::ok;
      require_valid_point(problem_.curve(), outcome.status, first_is_valid ? "x2, y2" : "x1, y1");
    }
    results_.set(outcome, answers);
  }

 private:
  EcAddProblem problem_;
  PointResults results_;
};

std::unique_ptr<Operation> make_ecadd(const Arguments& arguments) {
  const Curve curve = chosen_curve(arguments);
  if (curve.form == Curve::Form::montgomery) {
    throw JobError(curve.name +
                   " is a Montgomery curve, whose points are known by x alone and have no single sum; "
                   "use its Edwards twin");
  }
  return std::make_unique<EcAdd>(curve, chosen_point_format(arguments));
}

}  // namespace

BatchCommand ecadd_command() {
  return {.name = "ecadd",
          .summary = "Add points of an elliptic curve",
          .details = "A result is x and y, or point, or infinity.",
          .example = "gpucrypt ecadd --curve secp256k1 pairs.jsonl --point-format compressed --encoding hex",
          .schema = {{EcAdd::kX1, EcAdd::kY1, EcAdd::kX2, EcAdd::kY2}},
          .results = PointResults::all(),
          .options = {curve_option(), point_format_option()},
          .make_operation = make_ecadd};
}

}  // namespace gpucrypt
