// Runs under Valgrind, with secrets marked as undefined. Memcheck then reports each branch and each address
// that depends on one.
#include <valgrind/memcheck.h>

#include <numeric>

#include "core/families/hash_to_curve/hash_problem.hpp"
#include "core/parameters/curves/point_bytes.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/integer_text.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/trial.hpp"
#include "kernels/codecs/encryption_padding.hpp"
#include "kernels/codecs/key_pairs.hpp"
#include "kernels/codecs/paillier.hpp"
#include "kernels/codecs/point_layout.hpp"
#include "kernels/ml_kem/key_checks.hpp"
#include "kernels/ml_kem/x_wing.hpp"
#include "kernels/target/declassify.hpp"
#include "tests/constant_time/subject.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {

void note_declassified(Limb& value) { VALGRIND_MAKE_MEM_DEFINED(&value, sizeof value); }

namespace test {
namespace {

void mark_secret(ByteView bytes) { VALGRIND_MAKE_MEM_UNDEFINED(bytes.data(), bytes.size()); }

bool depends_on_secret(ByteView bytes) {
  std::vector<Byte> undefined(bytes.size());
  REQUIRE(VALGRIND_GET_VBITS(bytes.data(), undefined.data(), bytes.size()) == 1);
  return std::ranges::any_of(undefined, [](Byte bits) { return bits != 0; });
}

unsigned leaks_in(const std::function<void()>& body) {
  const unsigned before = VALGRIND_COUNT_ERRORS;
  body();
  return VALGRIND_COUNT_ERRORS - before;
}

unsigned leaks_in(const Kernel& kernel, Course course = Course::natural) {
  Subject subject(kernel, 1, course);
  mark_secret(subject.secret_input(0));
  REQUIRE(subject.constants.size() == subject.twin_constants.size());
  for (std::size_t i = 0; i < subject.constants.size(); ++i) {
    if (subject.constants[i] != subject.twin_constants[i]) mark_secret({&subject.constants[i], 1});
  }
  SecretBytes output(subject.program.output_bytes);
  Status status = Status::unwritten;
  const unsigned leaks = leaks_in([&] {
    run_on_host(subject.program,
                {subject.constants.data(), subject.inputs.data(), output.data(), &status, 1});
  });
  if (kernel.constant_time) CHECK(depends_on_secret(output));
  return leaks;
}

}  // namespace

TEST_CASE("no secret chooses a branch or an address in a constant-time kernel") {
  // A job's scalar goes through the same stages as a record's, so one curve for each way of reading it will
  // do.
  for (const Kernel* kernel : own_kernels_matching(
           "!variable-time !one-scalar,one-scalar P-256,one-scalar secp256k1,one-scalar X25519 special")) {
    CAPTURE(label_of(*kernel));
    if (has_secrets(*kernel)) CHECK(leaks_in(*kernel) == 0);
  }
}

TEST_CASE("hashing to ristretto255 without a scalar, which has an encoder of its own, hides the message") {
  Kernel unscaled = *own_kernels_matching("ristretto255-sha512").front();
  unscaled.sample = [] {
    return std::make_unique<HashToCurveProblem>(Expander(named_hash_suite("ristretto255-sha512"), {}),
                                                ScalarSource());
  };
  CHECK(leaks_in(unscaled) == 0);
}

TEST_CASE("checking an expanded ML-DSA key hides it, as deriving one from a seed does") {
  for (const Kernel* kernel : own_kernels_matching("ml-dsa-keys ML-DSA-44"))
    CHECK(leaks_in(*kernel, Course::steady) == 0);
}

TEST_CASE("p256-pjc is variable-time in the message alone") {
  CHECK(leaks_in(*own_kernels_matching("p256-pjc").front()) == 0);
}

TEST_CASE("the check does flag variable-time kernels") {
  CHECK(leaks_in(*own_kernels_matching("ecmul P-256 wnaf").front()) > 0);
  CHECK(leaks_in(*own_kernels_matching("rsa-private RSA-1024 variable-time").front()) > 0);
}

TEST_CASE("padding checks and encodings are constant-time") {
  SecretBytes block(256);
  std::ranges::fill(block, 7);
  const std::vector<Byte> ciphertext(256, 9);
  mark_secret(block);
  Limb state[sha::kMaxDigestWords] = {};

  for (const Hash hash : kHashes) {
    const Digest label = digest_of(hash, {});
    CHECK(leaks_in([&] { Oaep{hash, hash}.unpad(block, label.view()); }) == 0);
    CHECK(leaks_in([&] { absorb_in_limbs(hash, state, block); }) == 0);
  }
  CHECK(leaks_in([&] { ImplicitRejection(block).unpad(block, ciphertext); }) == 0);
  CHECK(leaks_in([&] { has_pkcs1_padding(block, 32); }) == 0);
  for (const Encoding encoding : {Encoding::base64, Encoding::base64url, Encoding::hex}) {
    SecretBytes text;
    CHECK(leaks_in([&] { encode(encoding, ByteView(block).first(251), text); }) == 0);
    CHECK(depends_on_secret(text));
  }
}

TEST_CASE("packing a secret is constant-time, up to its verdict") {
  SecretBytes secret(70, 0x5A);
  mark_secret(secret);
  Entropy entropy{};
  mark_secret(bytes_of<Limb>(entropy.limbs));
  const GroupOrder order{{1, 2, 3, 4, 5}, 5};
  alignas(16) std::array<Byte, 256> block{};
  RandomBytes random(entropy, 0);
  const Digest label = digest_of(Hash::sha256, {});

  CHECK(leaks_in([&] { Oaep{Hash::sha256, Hash::sha256}.pad(secret, label.view(), random, block); }) == 0);
  CHECK(leaks_in([&] { pad_pkcs1(secret, random, block); }) == 0);
  CHECK(leaks_in([&] { order.pack_private_key(secret, ByteSpan(block).first(32)); }) == 0);
  CHECK(leaks_in([&] { big_endian(secret).fits(33); }) == 0);
  const PaillierNumbers key{.n = ByteView(order.bytes).first(8), .n_bits = 35};
  CHECK(leaks_in([&] { key.draw_nonce(random, block); }) == 0);
  CHECK(leaks_in([&] { key.reflect(block); }) == 0);
  CHECK(depends_on_secret(block));
}

TEST_CASE("drawing a private key, such as HPKE's ephemeral one, is constant-time") {
  alignas(16) std::array<Byte, 32> key{};
  const DrawingPrivateKeys drawing{{}, group_order(named_curve(CurveId::brainpool256).order), repeating(key)};
  mark_secret(bytes_of<Limb>(drawing.entropy.limbs));
  Item item(0);
  CHECK(leaks_in([&] { drawing(item); }) == 0);
  CHECK(depends_on_secret(key));
}

TEST_CASE("the check of an expanded ML-KEM key, and X-Wing's hashes, are constant-time") {
  SecretBytes key(x_wing::kLattice.expanded_bytes(), 0x5A);
  mark_secret(key);
  const ByteView part = ByteView(key).first(x_wing::kBytes);
  std::array<Byte, 3 * x_wing::kBytes> halves{};
  ml_kem::Seed secret{};

  CHECK(leaks_in([&] { CHECK_FALSE(ml_kem::is_sound_expanded_key(x_wing::kLattice, key.data())); }) == 0);
  CHECK(leaks_in([&] { x_wing::expand_private_key(part, halves.data(), &halves[2 * x_wing::kBytes]); }) == 0);
  CHECK(leaks_in([&] { secret = x_wing::combine(part, part, part, part); }) == 0);
  CHECK(depends_on_secret(halves));
  CHECK(depends_on_secret(bytes_of<Limb>(secret.limbs)));
}

// The first and last characters stay public here: they are compared with a prefix or with padding, and a
// number's leading digits give its length.
TEST_CASE("decoding a secret is constant-time") {
  constexpr std::size_t kPublicEnd = 2;
  const std::size_t size = GENERATE(9, 32, 251);
  SecretBytes secret(size);
  std::iota(secret.begin(), secret.end(), Byte{0x9C});
  const auto hidden = [&](Encoding encoding) {
    SecretBytes text;
    encode(encoding, secret, text);
    mark_secret(ByteView(text).subspan(kPublicEnd, text.size() - 2 * kPublicEnd - 1));
    return text;
  };

  for (const Encoding encoding : {Encoding::base64, Encoding::base64url, Encoding::hex}) {
    CAPTURE(size, encoding);
    const SecretBytes text = hidden(encoding);
    SecretBytes decoded;
    CHECK(leaks_in([&] { may_be_hex(as_text(text)); }) == 0);
    CHECK(leaks_in([&] { decode(encoding, as_text(text), "secret", decoded); }) == 0);
    CHECK(depends_on_secret(decoded));
  }

  SecretBytes number = {'0', 'x'};
  append(number, hidden(Encoding::hex));
  Arena arena;
  LimbView limbs;
  CHECK(leaks_in([&] { limbs = parse_integer(as_text(number), 4096, "secret", arena); }) == 0);
  CHECK(depends_on_secret(bytes_of(limbs)));
}

}  // namespace test
}  // namespace gpucrypt
