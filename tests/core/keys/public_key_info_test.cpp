#include <openssl/x509.h>

#include "core/parameters/keys/curve_key.hpp"
#include "core/parameters/keys/public_key_info.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

CurveKey some_key(const std::string& curve) {
  const std::vector<Byte> secret(named_curve(curve).form == Curve::Form::weierstrass ? 20 : 32, 7);
  return make_curve_key(named_curve(curve), {}, secret);
}

/// As OpenSSL writes it, after `adjust` has had its say.
std::vector<Byte> info_of(const CurveKey& key, void (*adjust)(EC_KEY*) = nullptr) {
  const openssl::Pkey whole = to_openssl(key);
  if (adjust != nullptr) adjust(openssl::Owned<EC_KEY, EC_KEY_free>(EVP_PKEY_get1_EC_KEY(whole.get())).get());
  std::vector<Byte> der(i2d_PUBKEY(whole.get(), nullptr));
  Byte* next = der.data();
  i2d_PUBKEY(whole.get(), &next);
  return der;
}

TEST_CASE("the point comes out of a SubjectPublicKeyInfo, and a bare one stays as it is") {
  const std::string name = GENERATE("P-192", "P-224", "P-256", "P-384", "P-521", "secp256k1",
                                    "brainpoolP256r1", "brainpoolP384r1", "X25519", "Ed25519");
  CAPTURE(name);
  const Curve& curve = named_curve(name);
  const CurveKey key = some_key(name);
  const std::vector<Byte> info = info_of(key);
  CHECK(as_text(unwrap_point(info, curve, "peer")) == as_text(key.public_key));
  CHECK(as_text(unwrap_point(key.public_key, curve, "peer")) == as_text(key.public_key));
  for (std::size_t size = 0; size < info.size(); ++size) {
    REQUIRE(unwrap_point(ByteView(info).first(size), curve, "peer").size() == size);
  }
  std::vector<Byte> longer = info;
  longer.push_back(0);
  CHECK(unwrap_point(longer, curve, "peer").size() == longer.size());
}

TEST_CASE("a compressed point comes out as it went in") {
  const CurveKey key = some_key("P-256");
  const std::vector<Byte> info =
      info_of(key, [](EC_KEY* parts) { EC_KEY_set_conv_form(parts, POINT_CONVERSION_COMPRESSED); });
  const ByteView point = unwrap_point(info, named_curve("P-256"), "peer");
  CHECK(point[0] == 2 + key.public_key.back() % 2);
  CHECK(as_text(point.subspan(1)) == as_text(key.public_key).substr(1, 32));
}

TEST_CASE("a key of another curve is named") {
  CHECK_THROWS_WITH(unwrap_point(info_of(some_key("secp256k1")), named_curve("P-256"), "peer"),
                    "peer: the key is for secp256k1, not for P-256");
  CHECK_THROWS_WITH(unwrap_point(info_of(some_key("Ed25519")), named_curve("X25519"), "peer"),
                    "peer: the key is for Ed25519, not for X25519");
  const auto spell_out = [](EC_KEY* parts) { EC_KEY_set_asn1_flag(parts, OPENSSL_EC_EXPLICIT_CURVE); };
  CHECK_THROWS_WITH(unwrap_point(info_of(some_key("P-256"), spell_out), named_curve("P-256"), "peer"),
                    mentions("does not name its curve"));
}

TEST_CASE("a bare X25519 key may look like a SubjectPublicKeyInfo") {
  std::vector<Byte> key = {0x30, 30, 0x30, 5, 6, 3, 0x2B, 0x65, 0x6E, 3, 21, 0};
  key.resize(32, 9);
  CHECK(unwrap_point(key, named_curve("X25519"), "peer").size() == 32);
}

}  // namespace
}  // namespace gpucrypt
