// The checks around the libraries' signatures, with signers that go wrong.
#include "core/engine/selector.hpp"
#include "core/families/catalog.hpp"
#include "core/families/signatures/ecdsa/check.hpp"
#include "core/families/signatures/ecdsa/library.hpp"
#include "core/families/signatures/ed25519/check.hpp"
#include "core/families/signatures/ed25519/host.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kItems = 19;

/// Signs by OpenSSL without a check, and lets `spoil` change the signature.
class FaultySigner final : public ItemRoutine {
 public:
  using Spoil = std::function<void(ByteView input, ByteSpan output)>;

  template <class Task>
  FaultySigner(const Task& unchecked, Spoil spoil)
      : problem_(unchecked),
        signer_(library_kernel(registry(), unchecked).routine(unchecked)),
        spoil_(std::move(spoil)) {}

  Status run(ByteView input, ByteSpan output) override {
    Group one{.problem = &problem_};
    copy_to(input, one.add().data());
    one.outputs.resize(output.size());
    signer_->compute(one, 0, 1);
    copy_to(one.outputs, output.data());
    spoil_(input, output);
    return Status::ok;
  }

 private:
  const Problem& problem_;
  std::unique_ptr<Routine> signer_;
  Spoil spoil_;
};

class TextbookMultiplier final : public GeneratorMultiplier {
 public:
  explicit TextbookMultiplier(const Curve& curve) : curve_(curve) {}

  void multiply(std::span<const SecretScalar> scalars, std::span<MaybePoint> products) override {
    std::ranges::transform(scalars, products.begin(), [this](const SecretScalar& scalar) {
      return multiply_point(curve_, from_little_endian(scalar.little_endian(sizeof scalar)),
                            curve_.generator);
    });
  }

 private:
  const Curve& curve_;
};

std::size_t count_passed(const Problem& problem, Routine& routine) {
  TestValues values(1);
  Group group{.problem = &problem};
  while (group.size() < kItems) problem.make_test_input(values, true, group.add());
  group.outputs.resize(kItems * problem.output_bytes());
  routine.compute(group, 0, kItems);
  return kItems - std::ranges::count(group.statuses, Status::check_failed);
}

void leave_alone(ByteView /*input*/, ByteSpan /*output*/) {}

/// Another bit for each item.
FaultySigner::Spoil flip_within(std::size_t offset, std::size_t size) {
  return [=, values = TestValues(2)](ByteView /*input*/, ByteSpan output) mutable {
    output[offset + values.index(size)] ^= 1 << values.index(8);
  };
}

TEST_CASE("the check of ECDSA passes the one right signature and no other") {
  const Curve& curve = named_curve(GENERATE("P-256", "P-521", "secp256k1"));
  const bool shares_key = GENERATE(true, false);
  CAPTURE(curve.name, shares_key);
  const CurveKey key = make_curve_key(curve, {}, std::vector<Byte>(32, 0x5A));
  std::optional<EcdsaSignProblem::SharedKey> shared;
  if (shares_key) shared = {key.private_key, point_of(key)};
  const EcdsaSignProblem problem(curve, shared,
                                 {.hash = Hash::sha256, .checked = false, .recoverable = true});
  const auto passed = [&](const EcdsaSignProblem& as_checked, const FaultySigner::Spoil& spoil) {
    return count_passed(as_checked, *with_check(as_checked, std::make_unique<FaultySigner>(problem, spoil),
                                                std::make_unique<TextbookMultiplier>(curve)));
  };
  const std::size_t v = 2 * problem.number_bytes();
  const Integer& n = curve.order;

  CHECK(passed(problem, leave_alone) == kItems);
  CHECK(passed(problem, flip_within(0, problem.order_bytes())) == 0);
  CHECK(passed(problem, flip_within(problem.number_bytes(), problem.order_bytes())) == 0);
  CHECK(passed(problem, flip_within(v, 1)) == 0);
  // These verify, but have the other s, or the nonces of another hash.
  CHECK(passed(problem, [&](ByteView /*input*/, ByteSpan output) {
          const ByteSpan s = problem.number_of(output, 1);
          to_little_endian(n - from_little_endian(s), s);
          output[v] ^= 1;
        }) == 0);
  CHECK(passed(EcdsaSignProblem(curve, shared, {Hash::sha384, false, true}), leave_alone) == 0);
}

TEST_CASE("an ECDSA key that is damaged in memory signs nothing") {
  const Curve& curve = named_curve("P-256");
  CurveKey key = make_curve_key(curve, {}, std::vector<Byte>(32, 0x5A));
  key.private_key[7] ^= 4;
  const EcdsaSignProblem problem(curve, {{key.private_key, point_of(key)}}, {Hash::sha256, true});
  CHECK(count_passed(problem, *make_routine(problem)) == 0);
}

TEST_CASE("the check of Ed25519 passes the one right signature and no other") {
  const CurveKey key = make_curve_key(named_curve("Ed25519"), {}, std::vector<Byte>(32, 0x5A));
  const auto shared = GENERATE(true, false) ? std::optional(key) : std::nullopt;
  const Ed25519SignProblem unchecked(shared, 240, false);
  const Ed25519SignProblem problem(shared, 240, true);
  const auto passed = [&](const FaultySigner::Spoil& spoil) {
    return count_passed(problem,
                        *ed25519::with_check(problem, std::make_unique<FaultySigner>(unchecked, spoil)));
  };
  // Signs again with R = B, and for S either the nonce 1, which verifies, or the right one.
  const auto with_other_point = [&](bool verifies) {
    return [&, verifies](ByteView input, ByteSpan output) {
      const CurveKey own =
          shared ? key : make_curve_key(named_curve("Ed25519"), {}, Ed25519SignProblem::key_of(input));
      const Digest expanded = ed25519::expand(own.private_key);
      const ByteView message = problem.message_of(input);
      SecretBytes r = ed25519::reduced(ed25519::nonce_hasher(expanded).update(message).finish());
      if (verifies) to_little_endian(1, r);
      copy_to(ed25519::encode(named_curve("Ed25519").generator), output.data());
      ed25519::put_response(r, ed25519::challenge_hasher(output, own.public_key).update(message).finish(),
                            expanded, output.last(32));
      CHECK(ed25519::MessageVerifier(own.public_key).verify(message, output) == verifies);
    };
  };

  CHECK(passed(leave_alone) == kItems);
  CHECK(passed(flip_within(0, 64)) == 0);
  CHECK(passed(with_other_point(true)) == 0);
  CHECK(passed(with_other_point(false)) == 0);
}

}  // namespace
}  // namespace gpucrypt
