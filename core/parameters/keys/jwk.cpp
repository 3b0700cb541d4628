#include "core/parameters/keys/jwk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/parameters/keys/certificate.hpp"
#include "core/parameters/keys/der_key.hpp"
#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/pem_key.hpp"
#include "core/parameters/keys/secret_json.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/plumbing/support/names.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

using Json = simdjson::dom::element;

/// .NET and Azure also write "Kty" and "keyOps", and write null or "" for what a key lacks.
std::optional<Json> member_of(Json jwk, std::string_view name) {
  simdjson::dom::object object;
  if (jwk.get(object) != simdjson::SUCCESS) return std::nullopt;
  std::optional<Json> found;
  for (const auto [written, value] : object) {
    std::string_view text;
    if (value.is_null() || (value.get(text) == simdjson::SUCCESS && text.empty())) continue;
    if (written.size() > name.size() || loose_name(written) != loose_name(name)) continue;
    if (found) throw JobError(fmt::format("the JWK has \"{}\" twice", name));
    found = value;
  }
  return found;
}

bool has(Json jwk, std::string_view member) { return member_of(jwk, member).has_value(); }

std::vector<Json> elements_of(std::optional<Json> value) {
  std::vector<Json> elements;
  if (simdjson::dom::array array; value && value->get(array) == simdjson::SUCCESS) {
    for (const Json element : array) elements.push_back(element);
  }
  return elements;
}

/// Empty if it is absent.
std::string_view text_of(Json jwk, std::string_view member) {
  std::string_view text;
  if (const auto value = member_of(jwk, member); value && value->get(text) != simdjson::SUCCESS) {
    throw JobError(fmt::format("the JWK's \"{}\" is not a string", member));
  }
  return text;
}

/// A string, or those of an array.
std::vector<std::string> words_of(Json jwk, std::string_view member) {
  const std::optional<Json> value = member_of(jwk, member);
  std::vector<std::string> words;
  for (const Json element : value && value->is_string() ? std::vector{*value} : elements_of(value)) {
    if (std::string_view word; element.get(word) == simdjson::SUCCESS) words.emplace_back(word);
  }
  return words;
}

SecretBytes decode_member(std::string_view text, std::string_view member) {
  SecretBytes bytes;
  try {
    decode(Encoding::base64url, text, member, bytes);
  } catch (const ItemError&) {
    throw JobError(fmt::format("the JWK's \"{}\" is not base64url", member));
  }
  if (bytes.empty()) throw JobError(fmt::format("the JWK has no \"{}\"", member));
  return bytes;
}

SecretBytes bytes_of(Json jwk, std::string_view member) {
  return decode_member(text_of(jwk, member), member);
}

KeyMaterial read_rsa(Json jwk) {
  const auto integer = [&](std::string_view member) { return from_octets(bytes_of(jwk, member)); };
  if (!has(jwk, "d")) return make_rsa_key(integer("n"), integer("e"));
  std::vector<Integer> primes;
  if (has(jwk, "p") && has(jwk, "q")) {
    primes = {integer("p"), integer("q")};
    for (const Json other : elements_of(member_of(jwk, "oth")))
      primes.push_back(from_octets(bytes_of(other, "r")));
  }
  return make_rsa_key(integer("n"), integer("e"), integer("d"), primes);
}

/// Against the RFC, some libraries drop a coordinate's leading zeros, and Java's BigInteger adds one as a
/// sign.
SecretBytes sec1_point(Json jwk, const Curve& curve) {
  SecretBytes point(1, 4);
  for (const std::string_view member : {"x", "y"}) {
    const Integer coordinate = from_octets(bytes_of(jwk, member));
    to_octets(coordinate, extend(point, std::max(curve.field_bytes(), byte_length(coordinate))));
  }
  return point;
}

KeyMaterial read_curve_key(Json jwk) {
  const std::string_view name = text_of(jwk, "crv");
  if (name.empty()) throw JobError(R"(the JWK has no "crv")");
  const Curve& curve = curve_for_keys(name == "P-512" ? "P-521" : name);  // .NET's name for it
  SecretBytes private_key = has(jwk, "d") ? bytes_of(jwk, "d") : SecretBytes();
  SecretBytes public_key;
  if (private_key.empty() || has(jwk, "x")) {
    public_key = curve.form == Curve::Form::weierstrass ? sec1_point(jwk, curve) : bytes_of(jwk, "x");
  }
  // NaCl and Go keep an Ed25519 key as its seed and then its public key.
  if (curve.form == Curve::Form::edwards && private_key.size() == 64) {
    if (!public_key.empty() && !std::ranges::equal(public_key, ByteView(private_key).last(32)))
      refuse_unequal_halves();
    public_key.assign(private_key.begin() + 32, private_key.end());
    private_key.resize(32);
  }
  return make_curve_key(curve, public_key, private_key);
}

/// RFC 9964: `alg` names the type, and `priv` is the seed.
KeyMaterial read_key_pair(Json jwk) {
  const PostQuantumType* type = find_post_quantum_type(text_of(jwk, "alg"));
  if (type == nullptr) throw JobError(R"(the JWK's "alg" names no type of ML-DSA, ML-KEM or X-Wing)");
  const SecretBytes seed = has(jwk, "priv") ? bytes_of(jwk, "priv") : SecretBytes();
  return make_post_quantum_key(*type, seed.empty() || has(jwk, "pub") ? bytes_of(jwk, "pub") : SecretBytes(),
                               seed);
}

/// As python-paillier's `pheutil` writes it: a private key has its public one as "pub".
KeyMaterial read_paillier(Json jwk) {
  const Json half = member_of(jwk, "pub").value_or(jwk);
  if (const std::string_view algorithm = text_of(half, "alg"); !algorithm.empty() && algorithm != "PAI-GN1")
    throw JobError(R"(the Paillier key's "alg" is not PAI-GN1, which stands for g = n + 1)");
  const Integer n = from_octets(bytes_of(half, "n"));
  if (!has(jwk, "p") && !has(jwk, "q") && !has(jwk, "pub")) return make_paillier_key(n);
  const Integer p = from_octets(bytes_of(jwk, "p"));
  PaillierPrivateKey key = make_paillier_key(n, p, from_octets(bytes_of(jwk, "q")));
  key.public_id = text_of(half, "kid");
  return key;
}

/// The key of the first certificate in `x5c`. Empty if there is none, or only a placeholder.
std::optional<Key> read_x5c(Json jwk) {
  const std::vector<std::string> chain = words_of(jwk, "x5c");
  const SecretBytes bytes = chain.empty() ? SecretBytes() : decode_wrapped_base64(chain.front());
  const Der certificate = Der::first_of(bytes);
  return is_certificate(certificate) ? std::optional(read_certified_key(certificate)) : std::nullopt;
}

Key read_bare_jwk(Json jwk) {
  std::string_view type = text_of(jwk, "kty");
  if (type.ends_with("-HSM")) type.remove_suffix(4);  // Azure Key Vault says where the private part is.
  if (type == "DAJ") return {.material = read_paillier(jwk)};
  if (type != "RSA" && type != "EC" && type != "OKP" && type != "AKP") {
    throw JobError(fmt::format(R"({} "kty" is not RSA, EC, OKP, AKP or, for Paillier, DAJ)",
                               type == "oct" ? "the JWK is a symmetric key: its" : "the JWK's"));
  }
  const std::optional<Key> certified = read_x5c(jwk);
  const auto has_own = [&](std::string_view member) { return has(jwk, member); };
  if (certified && std::ranges::none_of(std::array{"n", "x", "d", "pub", "priv"}, has_own)) return *certified;
  const auto read = type == "RSA" ? read_rsa : type == "AKP" ? read_key_pair : read_curve_key;
  Key key{.material = read(jwk)};
  if (certified && certified->fingerprint() != key.fingerprint())
    throw JobError(R"(the JWK's "x5c" is the certificate of another key)");
  if (certified) key.take_in(*certified);
  return key;
}

Key read_jwk(Json jwk) {
  Key key = read_bare_jwk(jwk);
  key.jwk_id = text_of(jwk, "kid");
  key.jwk_algorithm = text_of(jwk, "alg");
  if (const auto uses = words_of(jwk, "use"); uses.size() == 1) key.jwk_use = uses.front();
  key.jwk_operations = words_of(jwk, "key_ops");
  for (const std::string_view member : {"x5t", "x5t#S256"}) {
    for (const std::string& thumbprint : words_of(jwk, member))
      key.thumbprints.push_back(thumbprint.substr(0, thumbprint.find('=')));
  }
  return key;
}

/// The work of checking a key, in powers of 2048 bits. Only private keys take much: a public key is derived,
/// Paillier's primes are tested, and those of RSA may have to be found.
double work_to_read(Json jwk) {
  const auto power_modulo = [&](std::string_view member) {
    constexpr double kDigitsOf2048Bits = 342;
    const std::optional<Json> digits = member_of(jwk, member);
    return digits && digits->is_string()
               ? std::pow(digits->get_string_length().value() / kDigitsOf2048Bits, 3)
               : 0;
  };
  constexpr double kDerivation = 1.0 / 8;
  if (has(jwk, "priv")) return kDerivation;
  if (!has(jwk, "d")) return power_modulo("p") + power_modulo("q");
  return std::max(has(jwk, "p") && has(jwk, "q") ? 0 : power_modulo("n"), kDerivation);
}

bool is_private_and_of_known_kind(Json jwk) {
  return has(jwk, "p") || (has(jwk, "priv") && find_post_quantum_type(text_of(jwk, "alg")) != nullptr) ||
         (has(jwk, "d") && (has(jwk, "n") || find_named_curve(text_of(jwk, "crv")) != nullptr));
}

/// RFC 7517, section 5: members that cannot be used are passed over. A damaged private key is not, or a job
/// would take another in its place.
std::vector<Key> read_set(const std::vector<Json>& members, const std::string& path) {
  if (std::ranges::none_of(members, [](Json member) { return has(member, "kty"); })) {
    throw NoKey(R"(the JWK set has no key: nothing in it has a "kty")");
  }
  constexpr double kMostWork = 1024;
  double work = 0;
  for (const Json member : members) work += work_to_read(member);
  if (work > kMostWork)
    throw JobError(
        "the set's private keys would take too long to check; split it, and give RSA keys their primes");

  std::vector<Key> keys;
  std::vector<std::string> faults;
  for (const Json member : members) {
    try {
      keys.push_back(read_jwk(member));
      keys.back().in_set = true;
    } catch (const JobError& error) {
      faults.push_back(fmt::format("key {} of the set: {}", keys.size() + faults.size() + 1, error.what()));
      if (is_private_and_of_known_kind(member)) throw JobError(faults.back());
    }
  }
  if (keys.empty()) throw JobError("the JWK set has no key that can be used; " + faults.front());
  if (!faults.empty()) {
    logger().warn("{}: skipping {}{}", printable(path), faults.front(),
                  faults.size() > 1 ? fmt::format("; also skipping {} more", faults.size() - 1) : "");
  }
  return keys;
}

}  // namespace

std::vector<Key> read_jwks(std::string_view text, const std::string& path) {
  const SecretJson json(text);
  const Json root = json.root();
  if (root.is_array()) return read_set(elements_of(root), path);
  if (has(root, "kty")) return {read_jwk(root)};
  if (const auto set = member_of(root, "keys"); set && set->is_array())
    return read_set(elements_of(set), path);
  // As Azure Key Vault, JOSE headers and DID documents wrap one.
  KeyParts parts;
  for (const std::string_view wrapper : {"key", "jwk", "privateKeyJwk", "publicKeyJwk"}) {
    if (const auto inner = member_of(root, wrapper); inner && has(*inner, "kty"))
      parts.keys.push_back(read_jwk(*inner));
  }
  return parts.different_keys();
}

}  // namespace gpucrypt
