#include <openssl/ec.h>

#include "core/plumbing/support/openssl.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/der_numbers.hpp"

namespace gpucrypt {
namespace {

using Bytes = std::vector<Byte>;

Bytes openssl_der(ByteView r, ByteView s) {
  const openssl::Owned<ECDSA_SIG, ECDSA_SIG_free> signature(ECDSA_SIG_new());
  ECDSA_SIG_set0(signature.get(), openssl::to_bignum(from_octets(r)).release(),
                 openssl::to_bignum(from_octets(s)).release());
  Bytes der(i2d_ECDSA_SIG(signature.get(), nullptr));
  Byte* next = der.data();
  i2d_ECDSA_SIG(signature.get(), &next);
  return der;
}

TEST_CASE("DER is written as OpenSSL writes it, and nothing else is read") {
  TestValues values(1);
  for (int round = 0; round < 3000; ++round) {
    CAPTURE(round);
    const int width = std::array{24, 32, 61, 66}[round % 4];
    Bytes r(width);
    Bytes s(width);
    to_octets(values.hostile_bits(8 * width - static_cast<int>(values.index(20))), r);
    to_octets(values.mixed_below(power_of_two(8 * width)), s);
    Bytes der = test::der_of(r, s);
    REQUIRE(der == openssl_der(r, s));
    REQUIRE(test::read_der(der, r, s));
    REQUIRE(der == openssl_der(r, s));

    der[values.index(std::min<std::size_t>(der.size(), 7))] ^= 1 << values.index(8);
    if (test::read_der(der, r, s)) REQUIRE(der == openssl_der(r, s));
  }
}

}  // namespace
}  // namespace gpucrypt
