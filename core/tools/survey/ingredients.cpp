#include "core/tools/survey/ingredients.hpp"

#include <openssl/x509.h>

#include "core/families/paillier/problems.hpp"
#include "core/families/rsa/sample_key.hpp"
#include "core/frontends/api/warm_state.hpp"
#include "core/parameters/keys/key_writing.hpp"
#include "core/parameters/keys/new_key.hpp"

namespace gpucrypt::survey {
namespace {

KeyRing ring_of(ByteView file, int number = 0) {
  return {file, std::to_string(number), Passphrase::given({})};
}

Keys keys_from(int count, const std::function<SecretBytes(int)>& file_of) {
  KeyRing ring = ring_of(file_of(0));
  for (int number = 1; number < count; ++number) ring.add(ring_of(file_of(number), number));
  return share_keys(std::move(ring));
}

Integer random_integer(int bits) {
  SecretBytes octets(divide_up(bits, 8));
  openssl::fill_random(octets);
  return from_octets(octets) % power_of_two(bits) | power_of_two(bits - 1) | 1;
}

}  // namespace

// All keys share their first prime, which saves half of the search.
Keys rsa_keys(int bits, int count) {
  RsaPrivateKey key = sample_rsa_key(bits);
  return keys_from(count, [&](int number) {
    if (number > 0) {
      Integer prime = key.primes[1];
      do {
        mpz_nextprime(prime.get_mpz_t(), prime.get_mpz_t());
      } while (prime % key.e == 1);
      key = rsa_key_from_primes({key.primes[0], prime});
    }
    return private_pem(to_openssl(key));
  });
}

Keys curve_keys(CurveId curve, int count) {
  return keys_from(count, [curve](int /*number*/) { return new_curve_key(named_curve(curve)); });
}

Keys post_quantum_keys(PostQuantumId id, int count) {
  return keys_from(count, [id](int /*number*/) { return new_post_quantum_key(type_of(id)); });
}

Keys paillier_key(int bits, bool is_private) {
  const KeyRing ring = ring_of(private_json(sample_paillier_key(bits)));
  return share_keys(is_private ? ring : ring_of(as_bytes(public_jwks(ring.keys()))));
}

SampleValues each_item(const std::function<std::string(std::size_t)>& make) {
  SampleValues values;
  for (std::size_t i = 0; i < SampleCall::kDistinct; ++i) values.push_back(make(i));
  return values;
}

SampleValues random_bytes(std::size_t size) {
  return each_item([size](std::size_t /*item*/) {
    std::vector<Byte> bytes(size);
    openssl::fill_random(bytes);
    return std::string(as_text(bytes));
  });
}

SampleValues random_integers(int bits) {
  return each_item([bits](std::size_t /*item*/) {
    std::vector<Byte> octets(divide_up(bits, 8));
    to_octets(random_integer(bits), octets);
    return std::string(as_text(octets));
  });
}

std::string random_integer_text(int bits) { return "0x" + random_integer(bits).get_str(16); }

SampleValues key_names(const KeyRing& keys) {
  return each_item([&](std::size_t item) { return keys.keys()[item % keys.keys().size()].name; });
}

SampleValues public_keys(const KeyRing& keys) {
  return each_item([&](std::size_t item) {
    const Key& key = keys.keys()[item % keys.keys().size()];
    if (key.is_post_quantum()) return std::string(as_text(key.post_quantum_public().public_key));
    if (!key.is_rsa()) return std::string(as_text(key.curve_public().public_key));
    const openssl::Pkey whole = to_openssl(key.rsa_public());
    std::vector<Byte> der(i2d_PUBKEY(whole.get(), nullptr));
    Byte* end = der.data();
    openssl::check(i2d_PUBKEY(whole.get(), &end), "write a key");
    return std::string(as_text(der));
  });
}

}  // namespace gpucrypt::survey
