// The plans of Ed25519; kernels/signature/ed25519.hpp has the stages.
#include "core/points/curve_numbers.hpp"
#include "core/signatures/ed25519_host.hpp"
#include "core/signatures/signature_program.hpp"
#include "kernels/signature/ed25519.hpp"

namespace gpucrypt {
namespace {

using Area = Place::Area;

const Curve& curve() { return named_curve("Ed25519"); }

Place message_in(const Ed25519Problem& problem) {
  return place_in(Area::input, problem.message_offset(), problem.input_bytes() - problem.message_offset());
}

/// `seed` is empty for verifying.
Place add_own_constants(SignatureProgram& program, ByteView seed) {
  Ed25519Constants constants{.order = MontgomeryConstants<8>(to_uint<8>(curve().order))};
  if (!seed.empty()) {
    const Digest expanded = ed25519::expand(seed);
    std::memcpy(&constants.scalar, &expanded.bytes[0], Ed25519Problem::kKeyBytes);
    std::memcpy(&constants.prefix, &expanded.bytes[Ed25519Problem::kKeyBytes], Ed25519Problem::kKeyBytes);
  }
  const Place place = program.add_struct(constants);
  explicit_bzero(&constants, sizeof constants);
  return place;
}

}  // namespace

Plan make_plan(const Ed25519SignProblem& problem, const SignatureMethod& method) {
  SignatureProgram program(curve(), method);
  const Place constants = add_own_constants(program, problem.key().private_key);
  const Place public_key = program.add_constants(problem.key().public_key);
  const Place message = message_in(problem);
  const Place signature = place_in(Area::output, 0, Ed25519Problem::kSignatureBytes);
  const Place nonce = program.allocate_number();
  program.add_step(make_step(Ed25519Nonce{constants, message, nonce, Derivation::first}));
  const Place commitment = program.times_generator(nonce);
  program.add_step(make_step(Ed25519Finish{constants, public_key, message, nonce, commitment, signature}));
  if (!problem.checked()) return program.finish();

  program.add_step(make_step(Ed25519Nonce{constants, message, nonce, Derivation::again}));
  const Weights weights = program.allocate_weights();
  program.add_step(make_step(Ed25519Weights{constants, public_key, message, signature, weights}));
  const Place sum = program.sum_for_check(weights, point_of(problem.key()));
  program.add_step(make_step(Ed25519Compare{constants, signature, weights.seen, sum, Purpose::self_check}));
  return program.finish();
}

Plan make_plan(const Ed25519VerifyProblem& problem, const SignatureMethod& method) {
  SignatureProgram program(curve(), method);
  const Place constants = add_own_constants(program, {});
  const auto& key = problem.shared_key();
  const Place public_key =
      key ? program.add_constants(key->public_key)
          : place_in(Area::input, Ed25519Problem::kSignatureBytes, Ed25519Problem::kKeyBytes);
  const Place signature = place_in(Area::input, 0, Ed25519Problem::kSignatureBytes);
  const Weights weights = program.allocate_weights();
  program.add_step(make_step(Ed25519Weights{constants, public_key, message_in(problem), signature, weights}));

  const auto decode_keys = [&] {
    const Place packed = program.allocate(PointBytes(curve()).packed_bytes());
    program.add_step(make_step(Ed25519Unpack{public_key, packed}));
    return program.decode(packed);
  };
  const Place sum =
      key ? program.sum_vartime(weights, point_of(*key)) : program.sum_vartime(weights, decode_keys());
  program.add_step(make_step(Ed25519Compare{constants, signature, weights.seen, sum, Purpose::verdict}));
  return program.finish();
}

}  // namespace gpucrypt
