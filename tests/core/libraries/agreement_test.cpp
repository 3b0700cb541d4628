// Every library that is linked for its speed gives the statuses and answers of OpenSSL and GMP, above all
// where libraries are known to differ. Rows that this processor cannot run are not in the registry.
#include "core/families/integers/modexp_problem.hpp"
#include "core/families/points/problems.hpp"
#include "core/families/rsa/problems.hpp"
#include "core/families/rsa/sample_key.hpp"
#include "core/families/signatures/ecdsa/problems.hpp"
#include "core/families/signatures/ed25519/host.hpp"
#include "core/families/signatures/ed25519/problems.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/crypto_mb.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/library_rows.hpp"
#include "core/tools/bench/trial.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

Group computed(const Kernel& library, Group group) {
  group.outputs.assign(group.size() * group.problem->output_bytes(), 0xA5);
  library.routine(*group.problem)->compute(group, 0, group.size());
  return group;
}

struct Agreement {
  Group judged;
  std::size_t rows = 0;
  std::size_t most_declined = 0;
};

/// Holds each row that fits to the judge, by itself and then with the engine behind it.
Agreement check_all_rows(const Group& inputs) {
  const Problem& problem = *inputs.problem;
  Agreement found{computed(judge_of(problem), inputs)};
  for (const Kernel& library : judged_library_rows()) {
    if (library.task != problem.task() || !library.fits(problem)) continue;
    CAPTURE(label_of(library));
    const std::size_t declined = std::ranges::count(computed(library, inputs).statuses, kDeclined);
    Group results = inputs;
    CHECK(Trial(library, problem, {}, nullptr).compute(results) == 0);
    CHECK(count_differences(results, found.judged) == 0);
    ++found.rows;
    found.most_declined = std::max(found.most_declined, declined);
  }
  return found;
}

Group test_inputs(const Problem& problem, std::size_t count, bool edge_cases = true) {
  TestValues values(count);
  Group group{.problem = &problem};
  while (group.size() < count) problem.make_test_input(values, edge_cases, group.add());
  return group;
}

std::size_t rows_of_crypto_mb() { return crypto_mb() != nullptr ? 1 : 0; }

std::size_t count_valid(Group verdicts) {
  std::size_t valid = 0;
  for (std::size_t i = 0; i < verdicts.size(); ++i)
    valid += verdicts.statuses[i] == Status::ok ? verdicts.output(i)[0] : 0;
  return valid;
}

/// The first odd number of `bits` bits, with long runs of equal ones, that `wanted` accepts.
template <class Wanted>
Integer hostile_number(int bits, Wanted wanted) {
  for (TestValues values(bits);;) {
    Integer number = values.hostile_bits(bits) | 3 * power_of_two(bits - 2) | 1;
    if (wanted(number)) return number;
  }
}

Integer next_prime(Integer number) {
  mpz_nextprime(number.get_mpz_t(), number.get_mpz_t());
  return number;
}

bool stumps_crypto_mb(const Integer& modulus) {
  return crypto_mb() == nullptr || !crypto_mb()->handles(modulus);
}

}  // namespace

TEST_CASE("on curves, each library agrees with its judge and declines only edge cases") {
  constexpr std::size_t kItems = 75;
  std::size_t rows = 0;
  for (const Kernel& library : judged_library_rows()) {
    if (library.task.starts_with("rsa") || library.task == ModexpProblem::kTask) continue;
    CAPTURE(label_of(library));
    const std::unique_ptr<Problem> problem = library.sample();
    CHECK(check_all_rows(test_inputs(*problem, kItems)).most_declined < kItems);
    CHECK(check_all_rows(test_inputs(*problem, 9, false)).most_declined == 0);
    ++rows;
  }
  CHECK(rows >= 5);
}

TEST_CASE("scalars next to a multiple of the order give the same points") {
  const Curve& curve = named_curve(GENERATE("P-256", "P-384", "P-521", "secp256k1"));
  const int bits = GENERATE_REF(curve.scalar_bits(), int{EcMulProblem::kMaxScalarBits});
  const MaybePoint other = multiply_point(curve, 7, curve.generator);
  for (const MaybePoint& base : {MaybePoint(curve.generator), other}) {
    CAPTURE(curve.name, bits);
    const EcMulProblem problem(curve, bits, base);
    Group group{.problem = &problem};
    for (const Integer& multiple : {curve.order, Integer(power_of_two(bits) / curve.order * curve.order)}) {
      for (int offset = -17; offset <= 2; ++offset) to_little_endian(multiple + offset, group.add());
    }
    const Agreement found = check_all_rows(group);
    CHECK(std::ranges::count(found.judged.statuses, point_status::at_infinity) == 2);
    CHECK(found.rows == (curve.name == "secp256k1" ? 1 : rows_of_crypto_mb()));
    CHECK(found.most_declined <= 8);
  }
}

TEST_CASE("a multiplication may end in a doubling") {
  constexpr int kItems = 200;
  const Curve& curve = named_curve("P-256");
  const Integer& n = curve.order;
  const EcdhProblem agreement(curve);
  const EcMulProblem multiplication(curve, curve.scalar_bits());
  const EcdsaVerifyProblem verification(curve, std::nullopt);
  Group products{.problem = &agreement};
  Group signatures{.problem = &verification};
  MaybePoint point = curve.generator;
  for (int i = 0; i < kItems; ++i, point = add_points(curve, *point, curve.generator)) {
    const ByteSpan input = products.add();
    to_little_endian(n - 2, input.first(agreement.scalar_bytes()));
    agreement.layout().pack(*point, input.subspan(agreement.scalar_bytes()));

    // G - 2 Q is compared with r, which G alone would match.
    const ByteSpan forgery = signatures.add();
    const Integer s = residue(-curve.generator.x * inverse(2, n), n);
    to_little_endian(s, verification.number_of(forgery, 0));
    to_little_endian(curve.generator.x, verification.number_of(forgery, 1));
    to_little_endian(s, verification.number_of(forgery, 2));
    verification.layout().pack(*point, verification.key_of(forgery));
  }
  CHECK(check_all_rows(products).most_declined < kItems / 4);
  products.problem = &multiplication;
  CHECK(check_all_rows(products).most_declined < kItems / 4);
  CHECK(count_valid(check_all_rows(signatures).judged) == 1);  // Under the key G, the sum is -G.
}

TEST_CASE("X25519 is right for peers that keep the ladder's numbers small") {
  const X25519Problem problem;
  const Integer& p = problem.curve().p;
  const auto root_of_unity = [&](int order) {
    Integer root = 2;
    mpz_powm(root.get_mpz_t(), root.get_mpz_t(), Integer(p / order).get_mpz_t(), p.get_mpz_t());
    return root;
  };

  TestValues values(1);
  Group group{.problem = &problem};
  for (const Integer& unit : {Integer(1), inverse(2, p), inverse(3, p), inverse(4, p), power_of_two(60),
                              root_of_unity(3), root_of_unity(4), root_of_unity(6)}) {
    for (int multiple = -6; multiple <= 6; ++multiple) {
      for (Byte top_bits = 0; top_bits < 8; ++top_bits) {
        const ByteSpan input = group.add();
        values.fill(input.first(32));
        input[31] = top_bits << 3 | (input[31] & 7);
        clamp_25519(input);
        to_little_endian(residue(multiple * unit, p), input.subspan(32, 32));
      }
    }
  }
  CHECK(check_all_rows(group).rows == 1);
}

TEST_CASE("OpenSSL's X25519 carries nothing over from one key or peer to the next") {
  const X25519Problem problem;
  Group group = test_inputs(problem, 120);
  const std::size_t run = GENERATE(1, 7, 120);
  for (std::size_t item = 0; item < group.size(); ++item) {
    Byte* const input = &group.inputs[item * problem.input_bytes()];
    if (item % run != 0) copy_to(group.input(item - 1).first(32), input);
    if (item % 5 == 0) std::memset(input + 32, 0, 32);  // OpenSSL refuses this peer.
  }
  CHECK(check_all_rows(group).rows == 1);
}

TEST_CASE("signatures that share inversions are the judge's, with their v, in runs of any length") {
  const Curve& curve = named_curve(GENERATE("P-256", "P-384", "P-521"));
  const std::size_t count = GENERATE(1, 63, 64, 65);
  CAPTURE(curve.name, count);
  const EcdsaSignProblem problem(curve, {}, {.hash = Hash::sha256, .checked = false, .recoverable = true});
  const Agreement found = check_all_rows(test_inputs(problem, count, false));
  CHECK(found.rows == rows_of_crypto_mb());
  CHECK(found.most_declined == 0);
}

TEST_CASE("ECDSA takes a high s and a digest of zero, and no r or s out of range") {
  const Curve& curve = named_curve(GENERATE("P-256", "P-384", "P-521", "secp256k1"));
  CAPTURE(curve.name);
  const Integer& n = curve.order;
  const EcdsaVerifyProblem problem(curve, curve.generator);
  const Integer r = curve.generator.x;  // The key and the nonce are 1.
  Group group{.problem = &problem};
  for (const Integer& z : {Integer(0), Integer(1), r, Integer(n - 1)}) {
    const Integer s = (z + r) % n;
    const Integer room = power_of_two(8 * byte_length(n));
    const std::pair<Integer, Integer> signatures[] = {
        {r, s}, {r, n - s}, {0, s}, {r, 0}, {0, 0}, {n, s}, {r, n}, {(r + n) % room, s}, {r, (s + n) % room}};
    for (const auto& [first, second] : signatures) {
      const ByteSpan input = group.add();
      to_little_endian(z, problem.number_of(input, 0));
      to_little_endian(first, problem.number_of(input, 1));
      to_little_endian(second, problem.number_of(input, 2));
    }
  }
  CHECK(count_valid(check_all_rows(group).judged) == 8);
}

TEST_CASE("Ed25519 has one verdict on small orders, mixed orders and encodings that are not canonical") {
  const Curve& curve = named_curve("Ed25519");
  AffinePoint of_order_8{0, 1};
  for (Integer y = 2; is_identity(curve, multiply_point(curve, 4, of_order_8)); ++y) {
    if (const MaybePoint point = decompress(curve, y, false))
      of_order_8 = multiply_point(curve, curve.order, *point).value_or(of_order_8);
  }

  // Points as a multiple of B, which is 0 or 1, plus one of small order.
  std::vector<std::pair<int, SecretBytes>> points;
  for (int i = 0; i < 8; ++i) {
    const AffinePoint small = multiply_point(curve, i, of_order_8).value_or(AffinePoint{0, 1});
    SecretBytes encoded = ed25519::encode(small);
    CHECK(ed25519::has_small_order(encoded));
    points.emplace_back(0, encoded);
    points.emplace_back(1, ed25519::encode(add_points(curve, curve.generator, small)));
    CHECK(!ed25519::has_small_order(points.back().second));
    encoded.back() ^= 0x80;
    if (small.x == 0) points.emplace_back(0, encoded);
    if (small.y > 1) continue;
    to_little_endian(small.y + curve.p + (small.x % 2) * power_of_two(255), encoded);
    points.emplace_back(0, encoded);
  }

  const Ed25519VerifyProblem problem(std::nullopt, MessageProblem::kCapacities[0]);
  Group group{.problem = &problem};
  for (const auto& [a, key] : points) {
    for (const auto& [r, commitment] : points) {
      const Integer k =
          from_little_endian(Hasher(Hash::sha512).update(commitment).update(key).finish().view());
      for (const Integer& excess : {Integer(0), curve.order}) {
        const ByteSpan input = group.add();
        copy_to(commitment, input.data());
        to_little_endian((r + k * a) % curve.order + excess, input.subspan(32, 32));
        copy_to(key, Ed25519VerifyProblem::key_of(input).data());
      }
    }
  }
  const Agreement found = check_all_rows(group);
  CHECK(count_valid(found.judged) > 16);
  CHECK(count_valid(found.judged) < 64);
}

TEST_CASE("modexp is right for moduli of any length and shape") {
  constexpr std::size_t kItems = 150;
  const int bits = GENERATE(768, 1024, 1536, 2048, 3072, 4096);
  CAPTURE(bits);
  const ModexpProblem problem({{2 * bits, 24, bits}, {true, true, true}}, {});
  const Agreement found = check_all_rows(test_inputs(problem, kItems));
  CHECK(found.rows == rows_of_crypto_mb());
  CHECK(found.most_declined < kItems / 4);
}

TEST_CASE("a modulus that crypto_mb gets wrong is left to OpenSSL") {
  const Integer modulus = hostile_number(1024, stumps_crypto_mb);
  const ModexpProblem modexp({{1024, 24, 1024}, {true, true, false}}, {.modulus = modulus});
  CHECK(check_all_rows(test_inputs(modexp, 9)).most_declined == 9 * rows_of_crypto_mb());

  const RsaPublicProblem encryption({modulus, 65537});
  CHECK(check_all_rows(test_inputs(encryption, 9)).most_declined == 9 * rows_of_crypto_mb());
}

TEST_CASE("a prime that crypto_mb gets wrong is not taken for a fault") {
  const Integer p = next_prime(hostile_number(1024, [](const Integer& near) {
    return stumps_crypto_mb(near) && stumps_crypto_mb(next_prime(near));
  }));
  const RsaPrivateProblem problem(rsa_key_from_primes({p, sample_rsa_key(2048).primes[0]}));
  CHECK(check_all_rows(test_inputs(problem, 9, false)).most_declined == 9 * rows_of_crypto_mb());
}

TEST_CASE("RSA is right through several draws of its blinding, with the primes in either order") {
  const std::vector<Integer> primes = sample_rsa_key(1024).primes;
  const int first = GENERATE(0, 1);
  const RsaPrivateProblem problem(rsa_key_from_primes({primes[first], primes[1 - first]}));
  const Agreement found = check_all_rows(test_inputs(problem, 150));
  CHECK(found.rows == rows_of_crypto_mb());
  CHECK(found.most_declined == 0);
}

TEST_CASE("unusual RSA keys stay with OpenSSL") {
  const Integer p = next_prime(3 * power_of_two(510) + 12345);
  const RsaPrivateKey keys[] = {
      rsa_key_from_primes(sample_rsa_key(1024).primes, power_of_two(31) - 1), sample_rsa_key(1536),
      rsa_key_from_primes({next_prime(p >> 8), next_prime(p << 8)}),
      rsa_key_from_primes({next_prime(p >> 256), next_prime(7 * power_of_two(253)), p})};
  for (const RsaPrivateKey& key : keys)
    CHECK(check_all_rows(test_inputs(RsaPrivateProblem(key), 3)).rows == 0);
}

TEST_CASE("crypto_mb's RSA lets no result of a damaged key through") {
  RsaPrivateKey key = sample_rsa_key(1024);
  key.d += 2;
  const RsaPrivateProblem problem(key);
  Group group{.problem = &problem};
  for (int i = 2; i < 11; ++i) to_octets(i, group.add());
  for (const Kernel& library : judged_library_rows()) {
    if (library.task == problem.task() && library.fits(problem))
      CHECK(std::ranges::count(computed(library, group).statuses, Status::check_failed) == 9);
  }
}

}  // namespace gpucrypt
