// The blinded exponentiation on toy primes, and the stream that r comes from.
#include <openssl/evp.h>

#include <array>
#include <cstring>

#include "core/plumbing/support/test_values.hpp"
#include "kernels/hash/chacha.hpp"
#include "kernels/power/m_ary.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

/// Both the multiplier and the table.
struct Toy {
  using Value = Limb;

  Limb p;
  mutable std::array<Limb, 9> entries{1};
  mutable int products = 0;

  Limb multiply(Limb a, Limb b) const {
    ++products;
    return a * b % p;
  }
  Limb square(Limb a) const { return multiply(a, a); }
  Limb get(int index) const { return entries.at(index); }
  Limb factor(int index) const { return get(index); }
  void put(int index, Limb value) const { entries.at(index) = value; }

  Limb plain_power(Limb x, Limb exponent) const {
    Limb power = 1;
    for (Limb i = 0; i < exponent % (p - 1) + p - 1; ++i) power = power * x % p;
    return power;
  }

  Limb run(const TableShape& shape, Limb x, Limb r, Limb e, Limb exponent) const {
    SharedExponent shared{{e}, 0};
    while (e >> shared.bits != 0) ++shared.bits;
    put(shape.unblinder(), x);
    put(1, shape.blinded ? r : x);
    return power_m_ary(
        *this, get(1), PowerSchedule(shape, divide_up(6, shape.window), shared), *this,
        [&](int index) -> int { return exponent >> index * shape.window & (shape.powers() - 1); });
  }
};

}  // namespace

TEST_CASE("the secret exponent meets x r^e, and the result is x^d, for every x and r") {
  const Toy toy{GENERATE(3U, 23U, 47U)};
  const Limb e = GENERATE(3U, 5U, 45U, 65537U);
  const int window = GENERATE(1, 2, 3);
  Limb d = 1;
  while (d * e % (toy.p - 1) != 1) ++d;
  CAPTURE(toy.p, e, window);
  int wrong = 0;
  for (Limb x = 0; x < toy.p; ++x) {
    for (Limb r = 1; r < toy.p; ++r) {
      wrong += toy.run({window, true}, x, r, e, d - 1) != toy.plain_power(x, d) ? 1 : 0;
      wrong += toy.get(1) != x * toy.plain_power(r, e) % toy.p ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
}

TEST_CASE("blinding costs 19 products for e = 65537") {
  const Toy plain{47};
  const Toy blinded{47};
  plain.run({3, false}, 2, 3, 65537, 5);
  blinded.run({3, true}, 2, 3, 65537, 5);
  CHECK(blinded.products - plain.products == 19);
}

TEST_CASE("ChaCha20 equals OpenSSL's") {
  TestValues values(GENERATE(range(0, 8)));
  Limb key[8];
  values.fill({reinterpret_cast<Byte*>(key), sizeof key});
  const Limb position[4] = {static_cast<Limb>(values.index(1ULL << 32)), static_cast<Limb>(values.index(5))};

  Byte expected[sizeof(Uint<16>)] = {};
  int written = 0;
  const std::unique_ptr<EVP_CIPHER_CTX, void (*)(EVP_CIPHER_CTX*)> cipher(EVP_CIPHER_CTX_new(),
                                                                          EVP_CIPHER_CTX_free);
  REQUIRE(EVP_EncryptInit_ex(cipher.get(), EVP_chacha20(), nullptr, reinterpret_cast<const Byte*>(key),
                             reinterpret_cast<const Byte*>(position)) == 1);
  REQUIRE(EVP_EncryptUpdate(cipher.get(), expected, &written, expected, sizeof expected) == 1);
  CHECK(std::memcmp(chacha20_block(key, position[0], position[1]).limbs, expected, sizeof expected) == 0);
}

}  // namespace gpucrypt::test
