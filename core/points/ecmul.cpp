// ecmul: multiples of points.
#include "core/points/commands.hpp"
#include "core/points/point_fields.hpp"
#include "core/points/problems.hpp"
#include "core/text/integer_text.hpp"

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
  static constexpr Field kScalar{0, "scalar", Type::integer, Field::Role::main, EcMulProblem::kMaxScalarBits};
  static constexpr Field kX = coordinate_field(1, "x");
  static constexpr Field kY = coordinate_field(2, "y");
  static constexpr Field kPoint{3, "point", Type::bytes};
  /// What an earlier job gives in place of a point. It must not pass for an item without one.
  static constexpr Field kInfinity{4, "infinity", Type::marker};

  /// `base` is for items without a point. With `base_only` one with another fails, as the comb cannot serve
  /// it.
  EcMul(Curve curve, AffinePoint base, bool base_only, PointFormat format)
      : curve_(std::move(curve)), base_(std::move(base)), base_only_(base_only), results_(curve_, format) {}

  std::vector<ResultField> results() const override { return results_.fields(); }
  std::size_t main_width() const override { return curve_.scalar_bits() / 8; }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&on_base_.usual, &on_own_point_.usual}; }
  std::string identity() const override { return identity_of(curve_); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<EcMulCodec>(*this); }

 private:
  /// An item with a point of its own has a note of one byte: 1 if the point came as bytes.
  class EcMulCodec final : public Codec {
   public:
    explicit EcMulCodec(const EcMul& job) : job_(job) {}

    void pack(const Item& item, Packer& packer) override {
      const ByteView scalar = bytes_of(item.integer(kScalar));
      bool own_point = item.has(kX) || item.has(kY) || item.has(kPoint);
      if (!own_point) {
        if (item.is_true(kInfinity)) throw ItemError(ErrorCode::bad_point, "point: is the point at infinity");
        item.allow_default(kPoint);
      } else if (job_.base_only_) {
        require_base(item);
        own_point = false;
      }
      const EcMulProblem& problem = (own_point ? job_.on_own_point_ : job_.on_base_).for_scalar(scalar);
      const ByteSpan input = packer.add_item(problem);
      copy_to(scalar, input.data());
      if (own_point) {
        pack_point(item, input.subspan(problem.scalar_bytes()));
        packer.add_note(std::array<Byte, 1>{item.has(kPoint)});
      }
    }

    void finish(const Outcome& outcome, Answers& answers) override {
      if (outcome.status != Status::ok) {
        require_valid_point(job_.curve_, outcome.status,
                            fields_of_point(!outcome.note.empty() && outcome.note[0] != 0));
      }
      job_.results_.set(outcome, answers);
    }

   private:
    std::string_view fields_of_point(bool as_bytes) const {
      if (as_bytes) return "point";
      return job_.curve_.form == Curve::Form::montgomery ? "x" : "x, y";
    }

    void pack_point(const Item& item, ByteSpan packed) const {
      if (item.has(kPoint)) return layout_.pack(item.bytes(kPoint), kPoint.name, packed);
      pack_coordinates(job_.curve_, layout_, item, kX, kY, packed);
    }

    /// Validating a point on the host is slow, so the last one that passed is remembered.
    void require_base(const Item& item) {
      packed_.assign(layout_.packed_bytes(), 0);
      pack_point(item, packed_);
      if (packed_ == known_base_) return;
      AffinePoint point;
      const std::string_view fields = fields_of_point(item.has(kPoint));
      require_valid_point(job_.curve_, layout_.unpack(packed_, point), fields);
      if (point != job_.base_) {
        throw ItemError(ErrorCode::bad_record,
                        std::string(fields) +
                            ": --kernel comb serves one point for the whole job, the generator or --point, "
                            "and this is another; --kernel auto takes any");
      }
      known_base_ = packed_;
    }

    const EcMul& job_;
    PointBytes layout_{job_.curve_};
    std::vector<Byte> packed_;
    std::vector<Byte> known_base_;
  };

  Curve curve_;
  AffinePoint base_;
  bool base_only_;
  PointResults results_;
  ProblemsByLength on_base_{curve_, base_};
  ProblemsByLength on_own_point_{curve_, std::nullopt};
};

/// --point is bytes as in an item's `point`, or "X,Y"; on a Montgomery curve, "X,".
AffinePoint read_point(const Curve& curve, const Arguments& arguments) {
  const PointBytes layout(curve);
  std::vector<Byte> packed(layout.packed_bytes());
  const std::string text = arguments.text("point");
  if (const std::size_t comma = text.find(','); comma != std::string::npos) {
    Arena arena;
    const auto pack = [&](int index, const Field& field, std::string_view digits) {
      layout.pack_coordinate(parse_integer(digits, field.max_bits, field.name, arena), index, field.name,
                             packed);
    };
    pack(0, EcMul::kX, text.substr(0, comma));
    if (curve.form != Curve::Form::montgomery) pack(1, EcMul::kY, text.substr(comma + 1));
  } else {
    layout.pack(arguments.bytes("point", Type::bytes), "point", packed);
  }
  AffinePoint point;
  require_valid_point(curve, layout.unpack(packed, point), "point");
  return point;
}

std::unique_ptr<Operation> make_ecmul(const Arguments& arguments) {
  const Curve curve = chosen_curve(arguments);
  try {
    return std::make_unique<EcMul>(curve,
                                   arguments.has("point") ? read_point(curve, arguments) : curve.generator,
                                   arguments.text("kernel") == "comb", chosen_point_format(arguments));
  } catch (const ItemError& error) {
    throw JobError(std::string("cannot use --point; ") + error.what());
  }
}

}  // namespace

BatchCommand ecmul_command() {
  return {
      .name = "ecmul",
      .summary = "Multiply points of an elliptic curve",
      .details =
          "A point is x and y, or point; a record with neither takes --point or the generator, and a result\n"
          "with neither is infinity. Scalars are never clamped. On a Montgomery curve, points are x alone.",
      .example = "seq 1 1000 | gpucrypt ecmul --curve P-256 --kernel comb",
      .schema = {.fields = {EcMul::kScalar, EcMul::kX, EcMul::kY, EcMul::kPoint, EcMul::kInfinity},
                 .exclusive = {{EcMul::kX, EcMul::kPoint}, {EcMul::kY, EcMul::kPoint}}},
      .results = PointResults::all(),
      .options = {curve_option(),
                  {.name = "point",
                   .kind = Option::Kind::bytes,
                   .help = "The point for records without one: bytes as --encoding says, or X,Y",
                   .placeholder = "POINT"},
                  point_format_option()},
      .make_operation = make_ecmul};
}

}  // namespace gpucrypt
