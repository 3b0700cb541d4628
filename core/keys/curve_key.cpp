#include "core/keys/curve_key.hpp"

#include <fmt/core.h>
#include <openssl/ec.h>
#include <openssl/objects.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/support/error.hpp"

namespace gpucrypt {
namespace {

using openssl::check;
using openssl::Group;
using openssl::Point;

constexpr std::size_t kRawKeyBytes = 32;

struct NamedCurve {
  std::string_view name;
  int nid;

  /// True if its keys are plain strings of 32 bytes.
  bool is_raw() const { return nid == NID_X25519 || nid == NID_ED25519; }
};

constexpr NamedCurve kCurves[] = {{"P-192", NID_X9_62_prime192v1},
                                  {"P-224", NID_secp224r1},
                                  {"P-256", NID_X9_62_prime256v1},
                                  {"P-384", NID_secp384r1},
                                  {"P-521", NID_secp521r1},
                                  {"secp256k1", NID_secp256k1},
                                  {"brainpoolP256r1", NID_brainpoolP256r1},
                                  {"brainpoolP384r1", NID_brainpoolP384r1},
                                  {"X25519", NID_X25519},
                                  {"Ed25519", NID_ED25519}};

const NamedCurve& find_named(const std::string& name) {
  std::string known;
  for (const NamedCurve& curve : kCurves) {
    if (name == curve.name || name == OBJ_nid2sn(curve.nid)) return curve;
    known += fmt::format("{}{}", known.empty() ? "" : ", ", curve.name);
  }
  throw JobError(fmt::format("the key's curve is not one of {}", known));
}

openssl::Pkey raw_to_openssl(int nid, ByteView public_key, ByteView private_key) {
  EVP_PKEY* key = private_key.empty()
                      ? EVP_PKEY_new_raw_public_key(nid, nullptr, public_key.data(), public_key.size())
                      : EVP_PKEY_new_raw_private_key(nid, nullptr, private_key.data(), private_key.size());
  return openssl::Pkey(check(key, "take a key"));
}

CurveKey make_raw_key(const NamedCurve& curve, ByteView public_key, ByteView private_key) {
  if ((private_key.empty() ? public_key : private_key).size() != kRawKeyBytes) {
    throw JobError(fmt::format("the key is damaged: an {} key has {} bytes", curve.name, kRawKeyBytes));
  }
  CurveKey key{std::string(curve.name), std::vector<Byte>(kRawKeyBytes)};
  append(key.private_key, private_key);
  std::size_t size = kRawKeyBytes;
  const openssl::Pkey whole = raw_to_openssl(curve.nid, public_key, private_key);
  check(EVP_PKEY_get_raw_public_key(whole.get(), key.public_key.data(), &size), "derive a public key");
  return key;
}

CurveKey make_weierstrass_key(const NamedCurve& curve, ByteView public_key, ByteView private_key) {
  const Group group(check(EC_GROUP_new_by_curve_name(curve.nid), "load a curve"));
  const Point point(check(EC_POINT_new(group.get()), "allocate a point"));
  CurveKey key{std::string(curve.name)};
  if (!private_key.empty()) {
    const Integer order = openssl::to_integer(EC_GROUP_get0_order(group.get()));
    const Integer scalar = from_octets(private_key);
    if (scalar == 0 || scalar >= order) {
      throw JobError("the key is damaged: its private scalar is zero or not below the curve's order");
    }
    to_octets(scalar, extend(key.private_key, byte_length(order)));
    check(EC_POINT_mul(group.get(), point.get(), openssl::to_bignum(scalar).get(), nullptr, nullptr, nullptr),
          "derive a public key");
  } else if (EC_POINT_oct2point(group.get(), point.get(), public_key.data(), public_key.size(), nullptr) !=
                 1 ||
             EC_POINT_is_at_infinity(group.get(), point.get()) == 1) {
    throw JobError(fmt::format("the key is damaged: its point is not on {}", curve.name));
  }
  key.public_key.resize(1 + 2 * divide_up(EC_GROUP_get_degree(group.get()), 8));
  check(static_cast<int>(EC_POINT_point2oct(group.get(), point.get(), POINT_CONVERSION_UNCOMPRESSED,
                                            key.public_key.data(), key.public_key.size(), nullptr)),
        "write a point");
  return key;
}

}  // namespace

CurveKey make_curve_key(const std::string& curve, ByteView public_key, ByteView private_key) {
  const NamedCurve& named = find_named(curve);
  const auto make = named.is_raw() ? make_raw_key : make_weierstrass_key;
  CurveKey key = make(named, public_key, private_key);
  if (!private_key.empty() && !public_key.empty() && !std::ranges::equal(public_key, key.public_key)) {
    spdlog::warn("the public part of a {} key does not belong to its private part; ignoring it", key.curve);
  }
  return key;
}

openssl::Pkey to_openssl(const CurveKey& key) {
  const NamedCurve& curve = find_named(key.curve);
  if (curve.is_raw()) return raw_to_openssl(curve.nid, key.public_key, key.private_key);

  const openssl::Owned<EC_KEY, EC_KEY_free> parts(check(EC_KEY_new_by_curve_name(curve.nid), "load a curve"));
  check(EC_KEY_oct2key(parts.get(), key.public_key.data(), key.public_key.size(), nullptr), "take a key");
  if (!key.private_key.empty()) {
    check(EC_KEY_oct2priv(parts.get(), key.private_key.data(), key.private_key.size()), "take a key");
  }
  openssl::Pkey whole(check(EVP_PKEY_new(), "allocate a key"));
  check(EVP_PKEY_set1_EC_KEY(whole.get(), parts.get()), "take a key");
  return whole;
}

}  // namespace gpucrypt
