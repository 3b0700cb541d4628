#include "core/families/hash_to_curve/hash_suites.hpp"

#include <fmt/format.h>

#include "core/parameters/curves/ristretto.hpp"
#include "core/plumbing/support/names.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

using Map = HashSuite::Map;

constexpr HashSuite kHashSuites[] = {
    {"P256_XMD:SHA-256_SSWU_RO_", CurveId::p256, Map::sswu, Hash::sha256, Expansion::xmd, 2 * 48},
    {"P384_XMD:SHA-384_SSWU_RO_", CurveId::p384, Map::sswu, Hash::sha384, Expansion::xmd, 2 * 72},
    {"P521_XMD:SHA-512_SSWU_RO_", CurveId::p521, Map::sswu, Hash::sha512, Expansion::xmd, 2 * 98},
    {"secp256k1_XMD:SHA-256_SSWU_RO_", CurveId::secp256k1, Map::sswu, Hash::sha256, Expansion::xmd, 2 * 48},
    {"edwards25519_XMD:SHA-512_ELL2_RO_", CurveId::ed25519, Map::elligator2, Hash::sha512, Expansion::xmd,
     2 * 48},
    {"ristretto255_XMD:SHA-512_R255MAP_RO_", CurveId::ed25519, Map::ristretto, Hash::sha512, Expansion::xmd,
     64},
    {"ristretto255-sha512", CurveId::ed25519, Map::ristretto, Hash::sha512, Expansion::digest, 64},
    {"x25519-sha256", CurveId::x25519, Map::x_coordinate, Hash::sha256, Expansion::digest, 32},
    {"p256-pjc", CurveId::p256, Map::retries, Hash::sha256, Expansion::numbered_digests, 64},
};

}  // namespace

const Curve& HashSuite::curve() const {
  return map == Map::ristretto ? ristretto::curve() : named_curve(curve_id);
}

std::span<const HashSuite> hash_suites() { return kHashSuites; }

const HashSuite& named_hash_suite(std::string_view name) {
  std::string names;
  for (const HashSuite& suite : kHashSuites) {
    if (loose_name(name) == loose_name(suite.name)) return suite;
    names += fmt::format("\n  {}", suite.name);
  }
  const std::string cause = name.empty() ? "--suite is needed" : "unknown suite '" + printable(name) + "'";
  throw JobError(fmt::format("{}; the suites are:{}", cause, names));
}

}  // namespace gpucrypt
