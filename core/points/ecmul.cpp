#include "core/points/ecmul.hpp"

#include <algorithm>

#include "core/points/problems.hpp"

namespace gpucrypt {
namespace {

/// Scalars are never reduced, since the order may be unknown, or not that of the point. Those that are
/// longer than usual make a problem of their own, so that only they pay for their length.
struct ProblemsByLength {
  EcMulProblem usual;
  EcMulProblem longest;

  ProblemsByLength(const Curve& curve, const std::optional<AffinePoint>& base)
      : usual(curve, curve.scalar_bits(), base), longest(curve, EcMulProblem::kMaxScalarBits, base) {}

  const EcMulProblem& for_scalar(ByteView scalar) const {
    Byte excess = 0;
    for (std::size_t i = usual.scalar_bits() / 8; i < scalar.size(); ++i) excess |= scalar[i];
    return excess == 0 ? usual : longest;
  }
};

class EcMul final : public Operation {
 public:
  explicit EcMul(EcMulSettings given) : settings(std::move(given)) {}

  Schema schema() const override {
    return {.fields = {Field::scalar, Field::x, Field::y, Field::point},
            .main = Field::scalar,
            .exclusive = {{Field::x, Field::point}, {Field::y, Field::point}}};
  }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&on_base.usual, &on_own_point.usual}; }
  std::string identity() const override { return identity_of(settings.curve); }
  std::unique_ptr<Codec> make_codec() const override;

  const EcMulSettings settings;
  const ProblemsByLength on_base{settings.curve, settings.base};
  const ProblemsByLength on_own_point{settings.curve, std::nullopt};
};

class EcMulCodec final : public Codec {
 public:
  explicit EcMulCodec(const EcMul& operation) : operation_(operation) {}

  void pack(Record& record, Packer& packer) override {
    const ByteView scalar = bytes_of(record.integer(Field::scalar, EcMulProblem::kMaxScalarBits));
    bool own_point = record.has(Field::x) || record.has(Field::y) || record.has(Field::point);
    if (own_point && settings_.base_only) {
      require_base(record);
      own_point = false;
    }
    const EcMulProblem& problem =
        (own_point ? operation_.on_own_point : operation_.on_base).for_scalar(scalar);
    const ByteSpan input = packer.add_item(problem);
    std::ranges::copy(scalar, input.begin());
    if (own_point) {
      pack_point(record, input.subspan(problem.scalar_bytes()));
      packer.add_note(as_bytes(fields_of_point(record)));
    }
  }

  void finish(const Outcome& outcome, ResultWriter& result) override {
    require_valid_point(settings_.curve, outcome.status, as_text(outcome.note));
    writer_.write(outcome, result);
  }

 private:
  std::string_view fields_of_point(const Record& record) const {
    if (record.has(Field::point)) return "point";
    return settings_.curve.form == Curve::Form::montgomery ? "x" : "x, y";
  }

  void pack_point(Record& record, ByteSpan packed) const {
    if (record.has(Field::point)) return layout_.pack(record.bytes(Field::point), "point", packed);
    pack_coordinates(settings_.curve, layout_, record, Field::x, Field::y, packed);
  }

  /// Validating a point on the host is slow, so the last one that passed is remembered.
  void require_base(Record& record) {
    packed_.assign(layout_.packed_bytes(), 0);
    pack_point(record, packed_);
    if (packed_ == known_base_) return;
    AffinePoint point;
    require_valid_point(settings_.curve, layout_.unpack(packed_, point), fields_of_point(record));
    if (point != settings_.base) {
      throw ItemError(ErrorCode::bad_record,
                      std::string(fields_of_point(record)) +
                          ": --kernel comb serves one point for the whole job, the generator or --point, "
                          "and this is another; --kernel auto takes any");
    }
    known_base_ = packed_;
  }

  const EcMul& operation_;
  const EcMulSettings& settings_ = operation_.settings;
  PointBytes layout_{settings_.curve};
  PointWriter writer_{settings_.curve, settings_.format};
  std::vector<Byte> packed_;
  std::vector<Byte> known_base_;
};

std::unique_ptr<Codec> EcMul::make_codec() const { return std::make_unique<EcMulCodec>(*this); }

}  // namespace

std::unique_ptr<Operation> make_ecmul(EcMulSettings settings) {
  return std::make_unique<EcMul>(std::move(settings));
}

}  // namespace gpucrypt
