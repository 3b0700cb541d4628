// ecmul: multiples of points.
#include "core/families/points/commands.hpp"
#include "core/families/points/ecmul_fields.hpp"
#include "core/families/points/job_scalars.hpp"
#include "core/families/points/ristretto_mul.hpp"
#include "core/families/points/subgroup_guard.hpp"
#include "core/plumbing/text/integer_text.hpp"

namespace gpucrypt {
namespace {

/// Scalars are never reduced, since the order may be unknown, or not that of the point. Those that are
/// longer than usual make a problem of their own, so that only they pay for their length.
struct ProblemsByLength {
  EcMulProblem usual;
  EcMulProblem longest;

  ProblemsByLength(const Curve& curve, const std::optional<AffinePoint>& base)
      : usual(curve, curve.scalar_bits(), base), longest(curve, EcMulProblem::kMaxScalarBits, base) {}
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
    pack(0, ecmul_fields::kX, text.substr(0, comma));
    if (curve.form != Curve::Form::montgomery) pack(1, ecmul_fields::kY, text.substr(comma + 1));
  } else {
    layout.pack(arguments.bytes("point", Type::bytes), "point", packed);
  }
  AffinePoint point;
  require_valid_point(curve, layout.unpack(packed, point), "point");
  return point;
}

class EcMul final : public Operation {
 public:
  EcMul(Curve curve, const Arguments& arguments, const std::optional<Key>& key)
      : curve_(std::move(curve)),
        scalars_(arguments, key, curve_),
        base_(arguments.has("point") ? read_point(curve_, arguments) : curve_.generator),
        base_only_(arguments.text("kernel") == "comb" || arguments.text("kernel") == "lim-lee"),
        needs_points_(ecmul_fields::needs_points(arguments)),
        has_secret_results_(ecmul_fields::gives_shared_secrets(arguments)),
        results_(curve_, chosen_point_format(arguments)) {
    if (scalars_.source().is_shared()) with_one_scalar_.emplace(curve_, scalars_.source());
  }

  std::vector<ResultField> results() const override { return results_.fields(); }
  Secrecy secrecy() const override { return scalars_.secrecy(); }
  bool has_secret_results() const override { return has_secret_results_; }
  int rounds() const override { return guard_.first_round() != nullptr ? 2 : 1; }
  std::string identity() const override { return identity_of(curve_) + scalars_.identity(); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<EcMulCodec>(*this); }

  std::size_t main_width() const override {
    return with_one_scalar_ ? PointBytes(curve_).exchanged_bytes(true) : curve_.scalar_bits() / 8;
  }

  std::vector<const Problem*> problems() const override {
    if (with_one_scalar_) return {&*with_one_scalar_};
    return {&on_base_.usual, &on_own_point_.usual};
  }

 private:
  /// An item with a point of its own has a note of one byte: 1 if the point came as bytes.
  class EcMulCodec final : public Codec {
   public:
    explicit EcMulCodec(const EcMul& job) : job_(job) {}

    void preview(const Items& strip) override { scalars_.preview(strip); }

    void pack(const Item& item, Packer& packer) override {
      const ByteView scalar = scalars_.read(item);
      bool own_point = ecmul_fields::has_own_point(item, job_.needs_points_);
      if (own_point && job_.base_only_) {
        require_base(item);
        own_point = false;
      }
      const Problem* const first_round = job_.guard_.first_round();
      const ByteSpan packed =
          job_.with_one_scalar_
              ? packer.add_item(first_round != nullptr ? *first_round : *job_.with_one_scalar_)
              : pack_scalar(scalar, own_point, packer);
      if (own_point) {
        pack_point(item, packed);
        packer.add_note(std::array<Byte, 1>{item.has(ecmul_fields::kPoint)});
      } else if (job_.with_one_scalar_) {
        layout_.pack(job_.base_, packed);
      }
      job_.guard_.judge_x25519(packed, fields_of_point(!item.has(ecmul_fields::kX)));
    }

    void repack(const Outcome& outcome, Packer& packer) override {
      require_valid_point(job_.curve_, outcome.status, fields_of(outcome));
      job_.guard_.judge_first_round(outcome, fields_of(outcome));
      copy_to(outcome.input, packer.add_item(job_.with_one_scalar_.value()).data());
    }

    void finish(const Outcome& outcome, Answers& answers) override {
      if (outcome.status != Status::ok) require_valid_point(job_.curve_, outcome.status, fields_of(outcome));
      job_.results_.set(outcome, answers);
    }

   private:
    std::string_view fields_of(const Outcome& outcome) const {
      return fields_of_point(!outcome.note.empty() && outcome.note[0] != 0);
    }

    std::string_view fields_of_point(bool as_bytes) const {
      if (as_bytes) return "point";
      return job_.curve_.form == Curve::Form::montgomery ? "x" : "x, y";
    }

    /// Returns the rest of the input.
    ByteSpan pack_scalar(ByteView scalar, bool own_point, Packer& packer) const {
      const ProblemsByLength& problems = own_point ? job_.on_own_point_ : job_.on_base_;
      const EcMulProblem& problem = scalars_.is_usual(scalar) ? problems.usual : problems.longest;
      const ByteSpan input = packer.add_item(problem);
      copy_to(scalar, input.data());
      return input.subspan(problem.scalar_bytes());
    }

    void pack_point(const Item& item, ByteSpan packed) const {
      using namespace ecmul_fields;
      if (item.has(kPoint)) return layout_.pack(item.bytes(kPoint), kPoint.name, packed);
      pack_coordinates(job_.curve_, layout_, item, kX, kY, packed);
    }

    /// Validating a point on the host is slow, so the last one that passed is remembered.
    void require_base(const Item& item) {
      packed_.assign(layout_.packed_bytes(), 0);
      pack_point(item, packed_);
      if (packed_ == known_base_) return;
      AffinePoint point;
      const std::string_view fields = fields_of_point(item.has(ecmul_fields::kPoint));
      require_valid_point(job_.curve_, layout_.unpack(packed_, point), fields);
      if (point != job_.base_) {
        throw ItemError(ErrorCode::bad_record,
                        std::string(fields) +
                            ": a comb serves one point for the whole job, the generator or --point, "
                            "and this is another; --kernel auto takes any");
      }
      known_base_ = packed_;
    }

    const EcMul& job_;
    ScalarReader scalars_{job_.scalars_, ecmul_fields::kScalar};
    PointBytes layout_{job_.curve_};
    std::vector<Byte> packed_;
    std::vector<Byte> known_base_;
  };

  Curve curve_;
  JobScalars scalars_;
  AffinePoint base_;  ///< For items without a point.
  bool base_only_;    ///< An item with another point fails, as a comb cannot serve it.
  bool needs_points_;
  bool has_secret_results_;
  PointResults results_;
  ProblemsByLength on_base_{curve_, base_};
  ProblemsByLength on_own_point_{curve_, std::nullopt};
  std::optional<OneScalarProblem> with_one_scalar_;
  SubgroupGuard guard_{curve_, scalars_.source()};
};

std::unique_ptr<Operation> make_ecmul(const Arguments& arguments) {
  const std::optional<Key> key = chosen_scalar_key(arguments, arguments.text("curve"));
  try {
    if (ristretto::is_named(arguments.text("curve"))) return make_ristretto_mul(arguments);
    return std::make_unique<EcMul>(
        key && !arguments.has("curve") ? named_curve(key->curve_private().curve) : chosen_curve(arguments),
        arguments, key);
  } catch (const ItemError& error) {
    throw JobError(std::string("cannot use --point; ") + error.what());
  }
}

Option curve_or_group_option() {
  Option option = curve_option();
  static const auto* const help = new std::string("ristretto255, " + std::string(option.help));
  option.help = *help;
  return option;
}

}  // namespace

BatchCommand ecmul_command() {
  using namespace ecmul_fields;
  using enum Field::Role;
  const decltype(Schema::exclusive) exclusive = {{kX, kPoint}, {kY, kPoint}};
  return {
      .name = "ecmul",
      .summary = "Multiply points of an elliptic curve",
      .details =
          "A point is x and y, or point; a record with neither takes --point or the generator, and a result\n"
          "with neither is infinity. Scalars are never clamped. On a Montgomery curve, points are x alone, "
          "and\n"
          "on ristretto255 always point. With --scalar or --key, a bare value is a point.",
      .example = "seq 1 1000 | gpucrypt ecmul --curve P-256 --kernel comb",
      .schema = {{kScalar, kX, kY, kPoint, kInfinity}, exclusive},
      .results = PointResults::all(),
      .options = joined(
          {{curve_or_group_option(),
            {.name = "point",
             .kind = Option::Kind::bytes,
             .help = "The point for records without one: bytes as --encoding says, or X,Y",
             .placeholder = "POINT"},
            point_format_option()},
           job_scalar_options(),
           {{.name = "invert",
             .kind = Option::Kind::flag,
             .help = "Multiply by the scalar's inverse modulo the order, which undoes a multiplication"}}}),
      .make_operation = make_ecmul,
      .main_options = {"scalar", "key"},
      .schema_with_main_option = {{kPoint.as(main), kX.as(needed), kY, kScalar.as(optional), kInfinity},
                                  exclusive}};
}

}  // namespace gpucrypt
