#include "core/keys/jwk.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/support/log.hpp"
#include "core/text/encoding.hpp"
#include "core/text/escaping.hpp"
#include "core/text/json_text.hpp"

namespace gpucrypt {
namespace {

using Json = simdjson::dom::element;

/// Parsed JSON that wipes its copy of the strings.
class SecretJson {
 public:
  explicit SecretJson(std::string_view text) : size_(text.size()) {
    SecretBytes padded(text.begin(), text.end());
    padded.insert(padded.end(), simdjson::SIMDJSON_PADDING, 0);
    error_ = parser_.allocate(size_, kMaxJsonDepth);
    if (error_ == simdjson::SUCCESS) error_ = parser_.parse(padded.data(), size_, false).get(root_);
  }

  // simdjson keeps each string behind four bytes of length and before a NUL, so at most 5 bytes for 3.
  ~SecretJson() {
    if (parser_.doc.string_buf) explicit_bzero(parser_.doc.string_buf.get(), size_ / 3 * 5);
  }

  bool is_valid() const { return error_ == simdjson::SUCCESS; }
  Json root() const { return root_; }

 private:
  std::size_t size_;
  simdjson::dom::parser parser_;
  simdjson::error_code error_;
  Json root_;
};

bool has(Json jwk, std::string_view member) { return jwk[member].error() == simdjson::SUCCESS; }

/// Empty if it is absent.
std::string_view text_of(Json jwk, std::string_view member) {
  std::string_view text;
  if (has(jwk, member) && jwk[member].get(text) != simdjson::SUCCESS) {
    throw JobError(fmt::format("the JWK's \"{}\" is not a string", member));
  }
  return text;
}

SecretBytes bytes_of(Json jwk, std::string_view member) {
  SecretBytes bytes;
  try {
    decode(Encoding::base64url, text_of(jwk, member), member, bytes);
  } catch (const ItemError&) {
    throw JobError(fmt::format("the JWK's \"{}\" is not base64url", member));
  }
  if (bytes.empty()) throw JobError(fmt::format("the JWK has no \"{}\"", member));
  return bytes;
}

KeyMaterial read_rsa(Json jwk) {
  const auto integer = [&](std::string_view member) { return from_octets(bytes_of(jwk, member)); };
  if (!has(jwk, "d")) return make_rsa_key(integer("n"), integer("e"));
  std::vector<Integer> primes;
  if (has(jwk, "p") && has(jwk, "q")) primes = {integer("p"), integer("q")};
  if (simdjson::dom::array others; !primes.empty() && jwk["oth"].get(others) == simdjson::SUCCESS) {
    for (const Json other : others) primes.push_back(from_octets(bytes_of(other, "r")));
  }
  return make_rsa_key(integer("n"), integer("e"), integer("d"), primes);
}

/// Some libraries drop a coordinate's leading zeros, against the RFC; the curve's name has the true width.
SecretBytes sec1_point(Json jwk) {
  const std::string_view curve = text_of(jwk, "crv");
  const std::string bits(curve.substr(std::min(curve.find_first_of("123456789"), curve.size()), 3));
  const std::size_t width = divide_up(std::atoi(bits.c_str()), 8);
  SecretBytes point(1, 4);
  for (const std::string_view member : {"x", "y"}) {
    const SecretBytes coordinate = bytes_of(jwk, member);
    if (coordinate.size() < width) point.resize(point.size() + width - coordinate.size(), 0);
    append(point, coordinate);
  }
  return point;
}

bool is_supported(Json jwk) {
  const std::string_view type = text_of(jwk, "kty");
  return type == "RSA" || type == "EC" || type == "OKP";
}

KeyMaterial read_material(Json jwk) {
  if (!is_supported(jwk)) throw JobError(R"(the JWK's "kty" is not RSA, EC or OKP)");
  if (text_of(jwk, "kty") == "RSA") return read_rsa(jwk);
  const SecretBytes private_key = has(jwk, "d") ? bytes_of(jwk, "d") : SecretBytes();
  SecretBytes public_key;
  if (private_key.empty() || has(jwk, "x")) {
    public_key = text_of(jwk, "kty") == "EC" ? sec1_point(jwk) : bytes_of(jwk, "x");
  }
  return make_curve_key(std::string(text_of(jwk, "crv")), public_key, private_key);
}

Key read_jwk(Json jwk) {
  return {.material = read_material(jwk),
          .jwk_id = std::string(text_of(jwk, "kid")),
          .jwk_algorithm = std::string(text_of(jwk, "alg"))};
}

}  // namespace

std::vector<Key> read_jwks(std::string_view text, const std::string& path) {
  const SecretJson json(text);
  if (!json.is_valid()) throw JobError(fmt::format("the JWK is not valid JSON: {}", explain_bad_json(text)));
  if (has(json.root(), "kty")) return {read_jwk(json.root())};

  std::vector<Key> keys;
  simdjson::dom::array set;
  if (json.root()["keys"].get(set) != simdjson::SUCCESS) return keys;
  int position = 0;
  for (const Json jwk : set) {
    ++position;
    try {
      if (is_supported(jwk)) {
        keys.push_back(read_jwk(jwk));
      } else {
        logger().warn("{}: skipping key {} of the set, which is not RSA, EC or OKP", printable(path),
                      position);
      }
    } catch (const JobError& error) {
      throw JobError(fmt::format("key {} of the set: {}", position, error.what()));
    }
  }
  if (keys.empty()) throw JobError(R"(the JWK set has no key whose "kty" is RSA, EC or OKP)");
  return keys;
}

}  // namespace gpucrypt
