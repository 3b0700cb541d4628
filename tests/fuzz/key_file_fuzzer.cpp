// Key files: any bytes give a JobError, or keys that keep the promises of their types.

#include "core/parameters/keys/key_file.hpp"
#include "core/parameters/keys/post_quantum_der.hpp"
#include "core/parameters/keys/public_key_info.hpp"
#include "core/plumbing/support/log.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

void check_rsa(const RsaPrivateKey& key) {
  Integer product = 1;
  for (const Integer& prime : key.primes) {
    product *= prime;
    require(key.e * key.d % (prime - 1) == 1, "d inverts e");
  }
  require(product == key.n, "the primes multiply to n");
}

void check_post_quantum(const Key& key, Passphrase& passphrase) {
  const PostQuantumKey& parts = key.post_quantum_public();
  const SecretBytes written = parts.seed.empty() ? public_der(parts) : private_der(parts.type(), parts.seed);
  require(parse_key_file(written, "again.der", passphrase).front().fingerprint() == key.fingerprint(),
          "a post-quantum key reads back");
  require(parts.expanded.size() == (key.is_private() ? parts.type().expanded_bytes : 0),
          "a private key is expanded");
}

void check_as_peer(ByteView bytes) {
  try {
    const ByteView point = unwrap_point(bytes, named_curve("P-256"), "peer");
    require(point.data() + point.size() == bytes.data() + bytes.size(),
            "a point ends its SubjectPublicKeyInfo");
  } catch (const ItemError&) {
    return;
  }
}

void check_as_record_key(ByteView bytes) {
  try {
    const RsaKeyView key = unwrap_rsa_key(bytes, "public_key");
    require(bit_length(make_rsa_key(from_octets(key.n), from_octets(key.e)).n) == key.bits(),
            "a key file may have a record's key");
  } catch (const ItemError&) {
    return;
  }
}

}  // namespace

void fuzz(std::string_view input) {
  logger().set_level(spdlog::level::off);
  check_as_peer(as_bytes(input));
  check_as_record_key(as_bytes(input));
  Passphrase passphrase("file:/dev/null");
  std::vector<Key> keys;
  try {
    keys = parse_key_file(as_bytes(input), "fuzz.pem", passphrase);
  } catch (const JobError&) {
    return;
  }
  require(!keys.empty(), "a file without a key is refused");
  for (const Key& key : keys) {
    require(!key.name.empty() && key.fingerprint().size() == 64, "a key has a name and a fingerprint");
    if (key.is_rsa() && key.is_private()) check_rsa(key.rsa_private());
    if (key.is_post_quantum()) check_post_quantum(key, passphrase);
  }
}

}  // namespace gpucrypt
