#include "core/families/rsa/plans.hpp"

#include <utility>

#include "core/engine/constants.hpp"
#include "core/engine/library_row.hpp"
#include "core/families/integers/shared_power.hpp"
#include "core/families/rsa/crypto_mb_rows.hpp"
#include "core/families/rsa/library.hpp"
#include "core/families/rsa/problems.hpp"
#include "core/families/rsa/public_method.hpp"
#include "core/families/rsa/sample_key.hpp"
#include "kernels/rsa/garner.hpp"
#include "kernels/rsa/private.hpp"

namespace gpucrypt {
namespace {

constexpr int kMaxModulusBits = kLimbBits * kMaxModulusLimbs;

/// Blinding fails where r is a multiple of a prime, which at this length never happens.
constexpr int kLeastPrimeBits = 64;
constexpr const char* kLibrarySizes = "RSA-1024 to RSA-16384";

const RsaPublicProblem& as_public(const Problem& problem) {
  return static_cast<const RsaPublicProblem&>(problem);
}
const RsaPrivateProblem& as_private(const Problem& problem) {
  return static_cast<const RsaPrivateProblem&>(problem);
}

Plan plan_public(const RsaPublicKey& key, bool on_tensor) {
  const RsaPublicMethod method(key, on_tensor);
  Plan plan;
  auto& constants = emplace_constants<RsaPublicConstants>(plan.constants, method.matrix_bytes());
  plan.program.scratch_bytes = method.scratch_bytes();
  plan.program.steps = {method.prepare(constants, plan.constants, false),
                        method.shape().step<RsaPublic>(1, method.shape().lanes)};
  return plan;
}

// Each of these fills in the weights of one form of the Chinese remainder theorem, and returns its step.

Step recombine(RsaPrivateConstants& gauss, const RsaPrivateKey& key, const PowerMethod& method,
               const LaneShape& whole) {
  const int primes = static_cast<int>(key.primes.size());
  for (int i = 0; i < primes; ++i) {
    const Integer& p = key.primes[i];
    const Integer others = key.n / p;
    to_limbs(inverse(others * method.radix, p) * whole.radix() % p * others, gauss.crt_weights[i].limbs);
  }
  return whole.step<RsaCombine>(1, whole.lanes, primes, method.residue.limbs());
}

Step recombine(RsaGarnerConstants& garner, const RsaPrivateKey& key, const PowerMethod& method,
               const LaneShape& whole) {
  const int primes = static_cast<int>(key.primes.size());
  Integer earlier = 1;
  for (int i = 0; i < primes; ++i) {
    const Integer& p = key.primes[i];
    RsaGarnerConstants::Weights& weights = garner.weights[i];
    to_limbs(inverse(earlier * method.radix, p) * whole.radix() % p, weights.of_residue.limbs);
    to_limbs((p - inverse(earlier, p)) * whole.radix() % p, weights.of_message.limbs);
    to_limbs(earlier * whole.radix() % key.n, weights.of_digit.limbs);
    earlier *= p;
  }
  return whole.step<RsaGarner>(1, whole.lanes, primes, method.residue.limbs());
}

template <class Constants = RsaPrivateConstants>
Plan plan_private(const RsaPrivateKey& key, const PowerMethod& method, int window, bool indexed) {
  const int primes = static_cast<int>(key.primes.size());
  const LaneShape& part = method.residue;
  const RsaPublicMethod check(key,
                              method.matrix_bytes != 0 && RsaPublicMethod::suits_tensor(bit_length(key.n)));
  const LaneShape& whole = check.shape();
  const int chunks = divide_up(whole.limbs(), part.limbs());

  Plan plan;
  auto& constants =
      emplace_constants<Constants>(plan.constants, primes * method.matrix_bytes + check.matrix_bytes());
  const Step raising = check.prepare(constants.public_key, plan.constants, true);
  for (int i = 0; i < primes; ++i) {
    const Integer& p = key.primes[i];
    Byte* const matrix = plan.constants.data() + kExtraOffset<Constants> + i * method.matrix_bytes;
    method.prepare(constants.powers[i], matrix, p, key.d % (p - 1) - 1, bit_length(p));
    constants.powers[i].public_exponent = constants.public_key.e;

    Integer weight = method.radix;
    for (int chunk = 0; chunk < chunks; ++chunk) {
      weight = weight * part.radix() % p;
      to_limbs(weight,
               std::span(constants.chunk_weights[i].limbs).subspan(chunk * part.limbs(), part.limbs()));
    }
  }

  const PowerParameters power{.parts = primes, .window = window, .indexed = indexed ? 1 : 0, .blinded = 1};
  plan.program.scratch_bytes = std::max(method.scratch_bytes(power), check.scratch_bytes());
  plan.program.steps = {part.step<RsaSplit>(primes, part.lanes, chunks, primes), method.step(power),
                        recombine(constants, key, method, whole), raising,
                        whole.step<RsaCheck>(1, whole.lanes)};
  return plan;
}

/// Serves keys whose longest prime has more than `above_bits` bits, and at most half of `key_bits`.
struct PrivateRow {
  Arith arith;
  PowerMethod (*method)(int);
  int above_bits;
  int key_bits;

  bool is_rns() const { return arith == Arith::rns; }

  bool fits(const RsaPrivateProblem& rsa) const {
    const std::vector<Integer>& primes = rsa.key().primes;
    const int longest = rsa.longest_prime_bits();
    return rsa.modulus_bits() <= kMaxModulusBits && primes.size() <= kMaxRsaPrimes && above_bits < longest &&
           longest <= key_bits / 2 && bit_length(std::ranges::min(primes)) >= kLeastPrimeBits &&
           (!is_rns() || PowerMethod::rns_takes(longest, rsa.key().n));
  }
};

constexpr PrivateRow kPrivateRows[] = {
    // The shortest primes would fill only half of a tensor multiplier, and lose to the plain one.
    {Arith::cios, PowerMethod::cios, 0, 1024},        {Arith::rns, PowerMethod::rns, 0, 2048},
    {Arith::rns, PowerMethod::rns, 1024, 3072},       {Arith::rns, PowerMethod::rns, 1536, 4096},
    {Arith::rns, PowerMethod::rns, 2048, 6144},       {Arith::rns, PowerMethod::rns, 3072, 8192},
    {Arith::tensor, PowerMethod::tensor, 0, 2048},    {Arith::tensor, PowerMethod::tensor, 1024, 3072},
    {Arith::tensor, PowerMethod::tensor, 1536, 4096}, {Arith::cios, PowerMethod::cios, 512, 2048},
    {Arith::cios, PowerMethod::cios, 1024, 3072},     {Arith::cios, PowerMethod::cios, 1536, 4096},
    {Arith::cios, PowerMethod::cios, 2048, 6144},     {Arith::cios, PowerMethod::cios, 3072, 8192}};

Kernel private_kernel(const PrivateRow& row, bool constant_time) {
  return {.task = RsaPrivateProblem::kTask,
          .algorithm = Algorithm::m_ary,
          .arith = row.arith,
          .sizes = "RSA-" + std::to_string(row.key_bits),
          .constant_time = constant_time,
          .wins_on_hopper_only = row.is_rns(),
          .min_window = 1,
          .max_window = row.is_rns() ? PowerMethod::kMaxRnsWindow : 6,
          .defaults = {.window = row.is_rns() || row.key_bits <= 2048 ? 5 : 6},
          .fits = [row](const Problem& problem) { return row.fits(as_private(problem)); },
          .plan =
              [row, constant_time](const Problem& problem, const Tuning& tuning) {
                const RsaPrivateProblem& rsa = as_private(problem);
                return plan_private(rsa.key(), row.method(rsa.longest_prime_bits()), tuning.window,
                                    !constant_time);
              },
          .sample = [row] { return std::make_unique<RsaPrivateProblem>(sample_rsa_key(row.key_bits)); }};
}

/// As published: variable-time only, with a window of 6 bits and Garner's recombination.
Kernel dpf_kernel(int above_bits, int key_bits) {
  Kernel kernel =
      private_kernel({.arith = Arith::dpf, .above_bits = above_bits, .key_bits = key_bits}, false);
  kernel.defaults = {.window = 6, .lanes = key_bits <= 3072 ? 4 : 8};
  kernel.lane_choices = {4, 8};
  kernel.plan = [](const Problem& problem, const Tuning& tuning) {
    const RsaPrivateProblem& rsa = as_private(problem);
    return plan_private<RsaGarnerConstants>(
        rsa.key(), PowerMethod::dpf(rsa.longest_prime_bits(), tuning.lanes), tuning.window, true);
  };
  return kernel;
}

Kernel public_kernel(int above_bits, int bits, bool on_tensor) {
  return {.task = RsaPublicProblem::kTask,
          .algorithm = Algorithm::binary,
          .arith = on_tensor ? Arith::tensor : Arith::cios,
          .sizes = "RSA-" + std::to_string(bits),
          .fits =
              [=](const Problem& problem) {
                const int size = as_public(problem).modulus_bits();
                return above_bits < size && size <= bits &&
                       (!on_tensor || RsaPublicMethod::suits_tensor(size));
              },
          .plan = [on_tensor](const Problem& problem,
                              const Tuning&) { return plan_public(as_public(problem).key(), on_tensor); },
          .sample = [bits] { return std::make_unique<RsaPublicProblem>(sample_rsa_key(bits)); }};
}

}  // namespace

void add_rsa_kernels(std::vector<Kernel>& rows) {
  for (const PrivateRow& row : kPrivateRows) {
    if (!row.is_rns()) rows.push_back(private_kernel(row, false));
    rows.push_back(private_kernel(row, true));
  }
  rows.insert(rows.end(), {dpf_kernel(0, 2048), dpf_kernel(1024, 3072), dpf_kernel(1536, 4096)});

  int above_bits = 0;
  for (const int bits : {2048, 3072, 4096, 8192}) {
    if (RsaPublicMethod::suits_tensor(bits)) rows.push_back(public_kernel(above_bits, bits, true));
    rows.push_back(public_kernel(std::exchange(above_bits, bits), bits, false));
  }

  add_crypto_mb_rsa_rows(rows);
  rows.push_back(
      library_row(Arith::openssl, kLibrarySizes, LibraryTiming::constant, make_rsa_private_routine));
  rows.push_back(
      library_row(Arith::openssl, kLibrarySizes, LibraryTiming::constant, make_rsa_public_routine));
}

}  // namespace gpucrypt
