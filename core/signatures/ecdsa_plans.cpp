// The plans of ECDSA; kernels/signature/ecdsa.hpp has the stages.
#include "core/points/curve_numbers.hpp"
#include "core/signatures/signature_program.hpp"
#include "kernels/signature/ecdsa.hpp"

namespace gpucrypt {
namespace {

using Area = Place::Area;

/// As many as share the inversion of a point's denominator.
constexpr int kItemsPerInversion = 16;

/// For orders of up to N limbs.
template <int N>
class EcdsaProgram : public SignatureProgram {
 public:
  EcdsaProgram(const EcdsaProblem& problem, const SignatureMethod& method, ByteView key, Hash hash,
               bool low_s)
      : SignatureProgram(problem.curve(), method), digest_(place_in(Area::input, 0, problem.number_bytes())) {
    const Integer& order = problem.curve().order;
    EcdsaConstants constants{.order = to_uint<AnyScalar::kLimbs>(order),
                             .order_bits = bit_length(order),
                             .hash = sha::Kind{static_cast<Limb>(digest_size(hash) / kLimbBytes)},
                             .low_s = low_s ? 1U : 0U};
    to_limbs(from_octets(key), constants.key.limbs);
    constants_ = add_struct(constants);
    explicit_bzero(&constants, sizeof constants);
    inversion_ = {add_struct(MontgomeryConstants<N>(to_uint<N>(order))), allocate(sizeof(Uint<N>)),
                  kItemsPerInversion};
  }

  void derive(const Place& nonce, Derivation derivation) {
    add_step(make_step(EcdsaNonce{constants_, digest_, nonce, derivation}));
  }

  void sign(const Place& nonce, const Place& signature) {
    const EcdsaFinish<N> stage{inversion_, constants_, digest_, nonce, times_generator(nonce), signature};
    add_step(make_step(stage, {.items_per_thread = kItemsPerInversion}));
  }

  Weights weigh(const Place& signature) {
    const EcdsaWeights<N> stage{inversion_, digest_, signature, allocate_weights()};
    add_step(make_step(stage, {.items_per_thread = kItemsPerInversion}));
    return stage.weights;
  }

  void compare(const Place& signature, const Weights& weights, const Place& coordinates, Purpose purpose) {
    add_step(make_step(EcdsaCompare{constants_, signature, weights.seen, coordinates, purpose}));
  }

 private:
  Place digest_;
  Place constants_;
  SharedInversion inversion_;
};

template <int N>
Plan plan_for(const EcdsaSignProblem& problem, const SignatureMethod& method) {
  EcdsaProgram<N> program(problem, method, problem.key(), problem.hash(), problem.wants_low_s());
  const Place signature = place_in(Area::output, 0, problem.output_bytes());
  const Place nonce = program.allocate_number();
  program.derive(nonce, Derivation::first);
  program.sign(nonce, signature);
  if (problem.checked()) {
    program.derive(nonce, Derivation::again);
    const Weights weights = program.weigh(signature);
    program.compare(signature, weights, program.sum_for_check(weights, problem.public_key()),
                    Purpose::self_check);
  }
  return program.finish();
}

template <int N>
Plan plan_for(const EcdsaVerifyProblem& problem, const SignatureMethod& method) {
  EcdsaProgram<N> program(problem, method, {}, {}, false);
  const std::size_t number = problem.number_bytes();
  const Place signature = place_in(Area::input, number, 2 * number);
  const Place packed_key = place_in(Area::input, 3 * number, problem.layout().packed_bytes());
  const Weights weights = program.weigh(signature);
  const auto& key = problem.shared_key();
  const Place sum =
      key ? program.sum_vartime(weights, *key) : program.sum_vartime(weights, program.decode(packed_key));
  program.compare(signature, weights, sum, Purpose::verdict);
  return program.finish();
}

template <class Task>
Plan plan_in_size_class(const Task& problem, const SignatureMethod& method) {
  const int bits = bit_length(problem.curve().order);
  if (bits <= 256) return plan_for<8>(problem, method);
  return bits <= 384 ? plan_for<12>(problem, method) : plan_for<18>(problem, method);
}

}  // namespace

Plan make_plan(const EcdsaSignProblem& problem, const SignatureMethod& method) {
  return plan_in_size_class(problem, method);
}

Plan make_plan(const EcdsaVerifyProblem& problem, const SignatureMethod& method) {
  return plan_in_size_class(problem, method);
}

}  // namespace gpucrypt
