#include "core/families/signatures/ed25519/plans.hpp"

#include "core/families/signatures/ed25519/host.hpp"
#include "kernels/signature/ed25519.hpp"

namespace gpucrypt {
namespace {

using Area = Place::Area;

/// Where the stages find a private key's parts.
struct Ed25519Parts {
  Place scalar;
  Place prefix;
  Place public_key;
};

Ed25519Parts add_shared_key(SignatureProgram& program, const CurveKey& key) {
  const Digest expanded = ed25519::expand(key.private_key);
  return {program.add_constants(expanded.view().first(MessageProblem::kKeyBytes)),
          program.add_constants(expanded.view().last(MessageProblem::kKeyBytes)),
          program.add_constants(key.public_key)};
}

}  // namespace

Plan make_plan(const Ed25519SignProblem& problem, const SignatureMethod& method) {
  SignatureProgram program(problem.curve(), method);
  const Place order = program.add_struct(program.order_constants<8>());
  const Place seed = place_in(Area::input, 0, MessageProblem::kKeyBytes);
  const Place message = message_in(problem);
  const Place signature = place_in(Area::output, 0, MessageProblem::kSignatureBytes);
  const auto& shared = problem.shared_key();
  const auto [scalar, prefix, public_key] =
      shared ? add_shared_key(program, *shared)
             : Ed25519Parts{program.allocate_number(), program.allocate_number(), program.allocate_number()};
  if (!shared) {
    program.add_step(make_step(Ed25519Expand{order, seed, scalar, prefix, Derivation::first}));
    program.add_step(make_step(Ed25519Key{program.times_generator(scalar), public_key, Derivation::first}));
  }
  const Place nonce = program.allocate_number();
  program.add_step(make_step(Ed25519Nonce{order, prefix, message, nonce, Derivation::first}));
  const Place commitment = program.times_generator(nonce);
  program.add_step(
      make_step(Ed25519Finish{order, scalar, public_key, message, nonce, commitment, signature}));
  if (!problem.checked()) return program.finish();

  program.add_step(make_step(Ed25519Nonce{order, prefix, message, nonce, Derivation::again}));
  const Weights weights = program.allocate_weights();
  program.add_step(make_step(Ed25519Weights{order, public_key, message, signature, weights}));
  if (!shared) {
    program.add_step(make_step(Ed25519Expand{order, seed, scalar, prefix, Derivation::again}));
    const Place key_again = program.times_generator_again(scalar);
    program.add_step(make_step(Ed25519Key{key_again, public_key, Derivation::again}));
  }
  const Place sum =
      program.sum_for_check<8>(weights, scalar, shared ? std::optional(point_of(*shared)) : std::nullopt);
  program.add_step(make_step(Ed25519Compare{order, signature, weights.seen, sum, Purpose::self_check}));
  return program.finish();
}

Plan make_plan(const Ed25519VerifyProblem& problem, const SignatureMethod& method) {
  SignatureProgram program(problem.curve(), method);
  const Place order = program.add_struct(program.order_constants<8>());
  const auto& key = problem.shared_key();
  const Place public_key =
      key ? program.add_constants(key->public_key)
          : place_in(Area::input, MessageProblem::kSignatureBytes, MessageProblem::kKeyBytes);
  const Place signature = place_in(Area::input, 0, MessageProblem::kSignatureBytes);
  const Weights weights = program.allocate_weights();
  program.add_step(make_step(Ed25519Weights{order, public_key, message_in(problem), signature, weights}));

  const auto decode_keys = [&] {
    const Place packed = program.allocate_encoded_point();
    program.add_step(make_step(Ed25519Unpack{public_key, packed}));
    return program.decode(packed);
  };
  const Place sum =
      key ? program.sum_vartime(weights, point_of(*key)) : program.sum_vartime(weights, decode_keys());
  program.add_step(make_step(Ed25519Compare{order, signature, weights.seen, sum, Purpose::verdict}));
  return program.finish();
}

}  // namespace gpucrypt
