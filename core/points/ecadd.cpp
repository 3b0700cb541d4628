#include "core/points/ecadd.hpp"

#include "core/points/problems.hpp"

namespace gpucrypt {
namespace {

class EcAddCodec final : public Codec {
 public:
  EcAddCodec(const EcAddProblem& problem, PointFormat format)
      : problem_(problem), writer_(problem.curve(), format) {}

  void pack(Record& record, Packer& packer) override {
    const ByteSpan input = packer.add_item(problem_);
    const std::size_t half = input.size() / 2;
    pack_coordinates(problem_.curve(), problem_.layout(), record, Field::x1, Field::y1, input.first(half));
    pack_coordinates(problem_.curve(), problem_.layout(), record, Field::x2, Field::y2, input.last(half));
  }

  void finish(const Outcome& outcome, ResultWriter& result) override {
    if (outcome.status != Status::ok && outcome.status != point_status::at_infinity) {
      AffinePoint first;
      const bool first_is_valid =
          problem_.layout().unpack(outcome.input.first(outcome.input.size() / 2), first) == Status::ok;
      require_valid_point(problem_.curve(), outcome.status, first_is_valid ? "x2, y2" : "x1, y1");
    }
    writer_.write(outcome, result);
  }

 private:
  const EcAddProblem& problem_;
  PointWriter writer_;
};

class EcAdd final : public Operation {
 public:
  EcAdd(const Curve& curve, PointFormat format) : problem_(curve), format_(format) {}

  Schema schema() const override { return {.fields = {Field::x1, Field::y1, Field::x2, Field::y2}}; }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&problem_}; }
  std::string identity() const override { return identity_of(problem_.curve()); }
  std::unique_ptr<Codec> make_codec() const override {
    return std::make_unique<EcAddCodec>(problem_, format_);
  }

 private:
  EcAddProblem problem_;
  PointFormat format_;
};

}  // namespace

std::unique_ptr<Operation> make_ecadd(const Curve& curve, PointFormat format) {
  if (curve.form == Curve::Form::montgomery) {
    throw JobError(curve.name +
                   " is a Montgomery curve, whose points are known by x alone and have no single sum; "
                   "use its Edwards twin");
  }
  return std::make_unique<EcAdd>(curve, format);
}

}  // namespace gpucrypt
