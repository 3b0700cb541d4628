// hash-to-curve: messages to points, which a scalar may blind before they leave the device.
#include <fmt/format.h>

#include <atomic>
#include <deque>

#include "core/families/hash_to_curve/commands.hpp"
#include "core/families/hash_to_curve/hash_problem.hpp"
#include "core/families/points/job_scalars.hpp"
#include "core/families/points/point_fields.hpp"

namespace gpucrypt {
namespace {

constexpr Field kMessage{
    .slot = 0, .name = "message", .type = Type::message, .role = Field::Role::main, .is_secret = true};
constexpr Field kText{
    .slot = 1, .name = "text", .type = Type::text, .role = Field::Role::needed, .is_secret = true};
constexpr Field kScalar{.slot = 2,
                        .name = "scalar",
                        .type = Type::integer,
                        .max_bits = EcMulProblem::kMaxScalarBits,
                        .is_secret = true};

SecretBytes chosen_dst(const Arguments& arguments, const HashSuite& suite) {
  const bool has_text = arguments.has("dst");
  const bool has_hex = arguments.has("dst-hex");
  if (has_text && has_hex) throw JobError("--dst and --dst-hex both give the DST; keep one");
  if (!suite.needs_dst() && (has_text || has_hex))
    throw JobError(fmt::format("{} has no DST; leave out --{}", suite.name, has_text ? "dst" : "dst-hex"));
  SecretBytes dst;
  append(dst, as_bytes(arguments.text("dst")));
  try {
    if (has_hex) decode(Encoding::hex, arguments.text("dst-hex"), "--dst-hex", dst);
  } catch (const ItemError& error) {
    throw JobError(error.what());
  }
  if (!suite.needs_dst() || !dst.empty()) return dst;
  throw JobError(
      fmt::format("{} needs a domain separation tag that is not empty; give --dst or --dst-hex", suite.name));
}

/// A problem for each size class of message.
class ProblemsBySize {
 public:
  ProblemsBySize(const Expander& expander, const ScalarSource& scalars) {
    for (const std::size_t capacity : HashToCurveProblem::kCapacities)
      all_.emplace_back(expander, scalars, capacity);
  }

  const HashToCurveProblem& smallest() const { return all_.front(); }

  void pack(ByteView scalar, ByteView message, Packer& packer) const {
    const auto fits =
        std::ranges::find_if(all_, [&](const auto& one) { return message.size() <= one.capacity(); });
    const HashToCurveProblem& problem = fits != all_.end() ? *fits : smallest();
    const ByteSpan input = packer.add_item(problem);
    copy_to(scalar, input.data());
    problem.put_message(message, problem.operand_of(input));
  }

 private:
  std::deque<HashToCurveProblem> all_;
};

class HashToCurve final : public Operation {
 public:
  HashToCurve(const HashSuite& suite, const Arguments& arguments)
      : suite_(suite),
        expander_(suite, chosen_dst(arguments, suite)),
        scalars_(arguments, chosen_scalar_key(arguments, suite.curve().name), suite.curve()),
        compressed_(arguments.text("point-format") == "compressed") {
    if (suite.map == HashSuite::Map::elligator2) identity_[0] = 1;
  }

  std::vector<ResultField> results() const override { return {kPointResult.of_width(point_bytes_)}; }
  bool has_secret_results() const override { return !scalars_.source().is_shared(); }
  std::vector<const Problem*> problems() const override { return {&scaled_.smallest()}; }
  std::string identity() const override { return scalars_.identity(); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<MessageCodec>(*this); }

  /// Whoever names a suite that retries has chosen variable time. Its kernels still hide the scalar.
  Secrecy secrecy() const override {
    return suite_.map == HashSuite::Map::retries ? Secrecy::none : scalars_.secrecy();
  }

  bool looks_back() const override { return !scalars_.source().is_shared(); }

  void conclude() const override {
    if (has_met_scalar_ && has_given_bare_point_)
      throw JobError(
          "only later records have a scalar, so the first points are not blinded; do not pass them on");
  }

 private:
  class MessageCodec final : public Codec {
   public:
    explicit MessageCodec(const HashToCurve& job) : job_(job) {}

    void pack(const Item& item, Packer& packer) override {
      if (!item.has(kMessage) && !item.has(kText))
        throw ItemError(ErrorCode::missing_field, "message: missing; give message or text");
      const ByteView message = item.bytes(item.has(kText) ? kText : kMessage);
      if (job_.scalars_.source().is_shared()) return job_.scaled_.pack(scalar_of(item), message, packer);
      if (item.has(kScalar)) {
        set_once(job_.has_met_scalar_);
        return job_.scaled_.pack(scalar_of(item), message, packer);
      }
      if (job_.suite_.map == HashSuite::Map::x_coordinate) {
        throw ItemError(ErrorCode::missing_field,
                        "scalar: missing, and x25519-sha256 needs one; give it here, or --scalar or --key");
      }
      item.allow_default(kScalar);
      job_.unscaled_.pack({}, message, packer);
    }

    void finish(const Outcome& outcome, Answers& answers) override {
      if (!static_cast<const ScaledProblem*>(outcome.problem)->scalars().exists()) allow_bare_point();
      const ByteSpan point = answers.add(0, job_.point_bytes_);
      if (job_.suite_.map == HashSuite::Map::ristretto) {
        copy_to(outcome.output, point.data());
      } else {
        job_.layout_.exchange(outcome.output, job_.compressed_, point);
      }
      if (outcome.status == Status::ok && as_text(point) != as_text(job_.identity_)) return;
      throw ItemError(ErrorCode::out_of_range,
                      "scalar: a multiple of the point's order, so all messages would get the same point");
    }

   private:
    /// Reading first keeps the flag's cache line shared among the threads.
    static void set_once(std::atomic<bool>& flag) {
      if (!flag) flag = true;
    }

    /// A point without a scalar gives its message away, so a record that has lost its scalar must not get
    /// one.
    void allow_bare_point() const {
      if (!job_.has_met_scalar_) return set_once(job_.has_given_bare_point_);
      throw ItemError(
          ErrorCode::missing_field,
          "scalar: missing, though other records have one; write 1 for a point that is not to be blinded");
    }

    /// The points of X25519 have no common order that a long scalar could be reduced by.
    ByteView scalar_of(const Item& item) {
      if (job_.suite_.map != HashSuite::Map::x_coordinate) return scalars_.read_reduced(item);
      const ByteView scalar = scalars_.read(item);
      if (!scalars_.is_usual(scalar)) throw too_long(kScalar.name, job_.scalars_.source().bits());
      return scalar;
    }

    const HashToCurve& job_;
    ScalarReader scalars_{job_.scalars_, kScalar};
  };

  const HashSuite& suite_;
  Expander expander_;
  JobScalars scalars_;
  bool compressed_;
  mutable std::atomic<bool> has_met_scalar_ = false;
  mutable std::atomic<bool> has_given_bare_point_ = false;
  std::array<Byte, 32> identity_{};  ///< On the groups that can write it.
  PointBytes layout_{suite_.curve()};
  std::size_t point_bytes_ = layout_.exchanged_bytes(compressed_);
  ProblemsBySize scaled_{expander_, scalars_.source()};
  ProblemsBySize unscaled_{expander_, {}};
};

Option suite_option() {
  static const auto* const help = [] {
    auto* const names = new std::string;
    for (const HashSuite& suite : hash_suites())
      *names += fmt::format("{}{}", names->empty() ? "" : ", ", suite.name);
    return names;
  }();
  return {.name = "suite", .kind = Option::Kind::value, .help = *help, .placeholder = "SUITE"};
}

}  // namespace

BatchCommand hash_to_curve_command() {
  return {.name = "hash-to-curve",
          .summary = "Hash messages to points of an elliptic curve, and blind them",
          .details =
              "Each point is multiplied by --scalar, by that of --key, or by its record's scalar, if there "
              "is one.\n"
              "The suites of RFC 9380, whose names end in _RO_, need a domain separation tag (DST).",
          .example =
              "gpucrypt hash-to-curve --suite ristretto255-sha512 --scalar @secret.txt people.csv --field "
              "text=email",
          .schema = {.fields = {kMessage, kText, kScalar}, .exclusive = {{kMessage, kText}}},
          .results = {kPointResult},
          .options = joined({{suite_option(),
                              {.name = "dst",
                               .kind = Option::Kind::value,
                               .help = "The DST, which names your protocol",
                               .placeholder = "TEXT"},
                              {.name = "dst-hex",
                               .kind = Option::Kind::value,
                               .help = "The same, in hex",
                               .placeholder = "HEX"}},
                             job_scalar_options(),
                             {{.name = "point-format",
                               .kind = Option::Kind::value,
                               .help = "How the points of Weierstrass curves are written",
                               .choices = {"compressed", "uncompressed"},
                               .fallback = "compressed"}}}),
          .make_operation = [](const Arguments& arguments) {
            return std::make_unique<HashToCurve>(named_hash_suite(arguments.text("suite")), arguments);
          }};
}

}  // namespace gpucrypt
