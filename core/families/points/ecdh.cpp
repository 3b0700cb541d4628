// ecdh: shared secrets, as in SEC1 and RFC 7748.
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/command/key_options.hpp"
#include "core/families/points/commands.hpp"
#include "core/families/points/point_fields.hpp"
#include "core/families/points/problems.hpp"
#include "core/parameters/curves/curve_checks.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/parameters/curves/private_scalars.hpp"
#include "core/parameters/keys/public_key_info.hpp"

namespace gpucrypt {
namespace {

constexpr Field kPeerField{0, "peer", Type::bytes, Field::Role::main};
constexpr Field kPrivateField{.slot = 1, .name = "private", .type = Type::bytes, .is_secret = true};
constexpr ResultField kSecretResult{"secret", Type::bytes};

/// Key agreement on one curve.
class Agreement {
 public:
  Agreement(const Curve& curve, bool has_one_key) {
    if (curve.takes_twist()) {
      problem_ = std::make_unique<X25519Problem>(has_one_key);
      return;
    }
    if (curve.form != Curve::Form::weierstrass || !is_prime(curve.order)) {
      throw JobError(fmt::format(
          "{} is not for key agreement: ecdh takes X25519, or a Weierstrass curve with a prime \"order\"",
          curve.name));
    }
    problem_ = std::make_unique<EcdhProblem>(curve);
    scalars_.emplace(curve, problem_->scalar_bytes());
    has_cofactor_ = !generator_spans_curve(curve);
  }

  const EcMulProblem& problem() const { return *problem_; }

  void pack(ByteView private_key, const Item& item, Packer& packer) const {
    const ByteSpan input = packer.add_item(*problem_);
    const ByteSpan scalar = input.first(problem_->scalar_bytes());
    scalars_ ? scalars_->pack(private_key, scalar) : pack_clamped(private_key, scalar);
    problem_->layout().pack(unwrap_point(item.bytes(kPeerField), problem_->curve(), "peer"), "peer",
                            input.subspan(scalar.size()));
    if (has_cofactor_) require_in_subgroup(input.subspan(scalar.size()));
  }

 private:
  static void pack_clamped(ByteView private_key, ByteSpan scalar) {
    if (private_key.size() != scalar.size()) {
      throw ItemError(ErrorCode::bad_length, fmt::format("private: has {} bytes, but an X25519 key has {}",
                                                         private_key.size(), scalar.size()));
    }
    copy_to(private_key, scalar.data());
    X25519Problem::clamp(scalar);
  }

  /// A point outside the generator's subgroup would make the secret betray part of the private key.
  void require_in_subgroup(ByteView packed) const {
    const Curve& curve = problem_->curve();
    AffinePoint peer;
    require_valid_point(curve, problem_->layout().unpack(packed, peer), "peer");
    if (!is_identity(curve, multiply_point(curve, curve.order, peer))) {
      throw ItemError(ErrorCode::bad_point, "peer: not in the subgroup of the generator");
    }
  }

  bool has_cofactor_ = false;
  std::unique_ptr<EcMulProblem> problem_;
  std::optional<PrivateScalars> scalars_;  ///< None for X25519.
};

class Ecdh : public StatelessOperation {
 public:
  std::vector<ResultField> results() const override {
    return {kSecretResult.of_width(
        common_width(problems(), [](const Problem* problem) { return layout_of(problem).field_bytes(); }))};
  }
  std::size_t main_width() const override {
    return common_width(problems(),
                        [](const Problem* problem) { return layout_of(problem).exchanged_bytes(true); });
  }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return true; }

  void finish(const Outcome& outcome, Answers& answers) const override {
    const auto& problem = static_cast<const EcMulProblem&>(*outcome.problem);
    require_valid_point(problem.curve(), outcome.status, "peer");
    if (outcome.status == point_status::at_infinity) {
      throw ItemError(ErrorCode::bad_point, "peer: of small order, which makes the secret all zeros");
    }
    const ByteView x = problem.layout().coordinate(outcome.output, 0);
    problem.curve().form == Curve::Form::weierstrass ? copy_reversed(x, answers.add(0, x.size()).data())
                                                     : answers.set(0, x);
  }

 private:
  static const PointBytes& layout_of(const Problem* problem) {
    return static_cast<const EcMulProblem*>(problem)->layout();
  }
};

class EcdhWithKeys final : public Ecdh {
 public:
  explicit EcdhWithKeys(KeyRing keys) : keys_(std::move(keys)) {
    for (const Key& key : keys_.keys()) {
      const Curve& curve = named_curve(key.curve_private().curve);
      if (curve.form == Curve::Form::edwards) key.refuse("a key for key agreement");
      by_key_.push_back(&by_curve_.try_emplace(curve.name, curve, keys_.keys().size() == 1).first->second);
    }
  }

  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all;
    for (const auto& [name, agreement] : by_curve_) all.push_back(&agreement.problem());
    return all;
  }

  std::string identity() const override { return keys_.identity(); }

  void pack(const Item& item, Packer& packer) const override {
    if (item.has(kPrivateField)) {
      throw ItemError(ErrorCode::bad_record, "private: goes with --curve, in place of --key");
    }
    const std::size_t index = key_index(keys_, item);
    by_key_[index]->pack(keys_.keys()[index].curve_private().private_key, item, packer);
  }

 private:
  KeyRing keys_;
  std::map<std::string, Agreement> by_curve_;
  std::vector<const Agreement*> by_key_;
};

class EcdhWithRecordKeys final : public Ecdh {
 public:
  explicit EcdhWithRecordKeys(const Curve& curve) : agreement_(curve, false) {}

  std::vector<const Problem*> problems() const override { return {&agreement_.problem()}; }
  std::string identity() const override { return identity_of(agreement_.problem().curve()); }

  void pack(const Item& item, Packer& packer) const override {
    agreement_.pack(item.bytes(kPrivateField), item, packer);
  }

 private:
  Agreement agreement_;
};

std::unique_ptr<Operation> make_ecdh(const Arguments& given) {
  const Arguments arguments = with_key_type_as_curve(given);
  if (!arguments.has("key")) {
    if (arguments.has("curve")) return std::make_unique<EcdhWithRecordKeys>(chosen_curve(arguments));
    throw JobError("ecdh needs --key FILE, or --curve for records that have their own \"private\"");
  }
  KeyRing keys = arguments.keys().for_purpose(KeyPurpose::agree);
  if (arguments.has("curve")) {
    const Curve curve = chosen_curve(arguments);
    for (const Key& key : keys.keys()) {
      if (!key.is_on(curve.id)) key.refuse("a key on " + curve.name + ", as --curve says");
    }
  }
  return std::make_unique<EcdhWithKeys>(std::move(keys));
}

}  // namespace

BatchCommand ecdh_command() {
  return {.name = "ecdh",
          .summary = "Derive shared secrets by elliptic-curve Diffie-Hellman",
          .details =
              "With --curve in place of --key, each record has its own private key.\n"
              "The secret is the bare x coordinate. Pass it through a key derivation function.",
          .example = "gpucrypt ecdh --key x25519.pem peers.jsonl -o secrets.jsonl",
          .schema = {{kPeerField, kPrivateField, kKeyField}},
          .results = {kSecretResult},
          .options = joined(
              {key_options(), {curve_option(), key_type_option("The same as --curve, for a named curve")}}),
          .make_operation = make_ecdh};
}

}  // namespace gpucrypt
