#include "core/parameters/keys/openssh_key.hpp"

#include "core/parameters/keys/pem_key.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

constexpr std::string_view kMagic("openssh-key-v1\0", 15);
constexpr std::string_view kEcdsaPrefix = "ecdsa-sha2-nistp";
constexpr std::string_view kCertificateSuffix = "-cert-v01@openssh.com";
constexpr std::size_t kSeedBytes = 32;

[[noreturn]] void refuse_damaged() { throw JobError("the OpenSSH key is damaged"); }

/// The data types of RFC 4251, section 5.
class WireReader {
 public:
  explicit WireReader(ByteView bytes) : rest_(bytes) {}

  ByteView take(std::size_t count) {
    if (count > rest_.size()) refuse_damaged();
    const ByteView taken = rest_.first(count);
    rest_ = rest_.subspan(count);
    return taken;
  }

  std::size_t word() { return from_octets(take(4)).get_ui(); }
  ByteView bytes() { return take(word()); }
  std::string_view text() { return as_text(bytes()); }
  Integer integer() { return from_octets(bytes()); }

 private:
  ByteView rest_;
};

KeyMaterial read_rsa(WireReader& wire, bool is_private) {
  if (!is_private) {
    const Integer e = wire.integer();
    return make_rsa_key(wire.integer(), e);
  }
  const Integer n = wire.integer();
  const Integer e = wire.integer();
  const Integer d = wire.integer();
  wire.bytes();  // The CRT coefficient.
  return make_rsa_key(n, e, d, {wire.integer(), wire.integer()});
}

KeyMaterial read_key(WireReader wire, bool is_private) {
  std::string_view type = wire.text();
  if (!is_private && type.ends_with(kCertificateSuffix)) {
    type.remove_suffix(kCertificateSuffix.size());
    wire.bytes();  // A nonce, which the key follows.
  }
  if (type == "ssh-rsa") return read_rsa(wire, is_private);
  if (type == "ssh-ed25519") {
    const ByteView public_key = wire.bytes();
    return make_curve_key(named_curve(CurveId::ed25519), public_key,
                          is_private ? WireReader(wire.bytes()).take(kSeedBytes) : ByteView());
  }
  if (type.starts_with(kEcdsaPrefix)) {
    wire.bytes();  // The curve again.
    const ByteView point = wire.bytes();
    const std::string curve = std::string("P-").append(type.substr(kEcdsaPrefix.size()));
    return make_curve_key(curve_for_keys(curve), point, is_private ? wire.bytes() : ByteView());
  }
  if (type.starts_with("sk-"))
    throw JobError("this is the SSH key of a FIDO token, which serves only with it");
  if (type == "ssh-dss") throw JobError("DSA keys are not supported; use RSA, ECDSA or Ed25519");
  throw JobError("the OpenSSH key is not an RSA, ECDSA or Ed25519 key");
}

}  // namespace

Key read_openssh_private(ByteView contents) {
  WireReader file(contents);
  if (as_text(file.take(kMagic.size())) != kMagic) refuse_damaged();
  if (file.text() != "none") {
    throw JobError(
        "encrypted OpenSSH keys are not supported; decrypt a copy with: ssh-keygen -p -N '' -f COPY");
  }
  file.bytes();  // The key derivation's name
  file.bytes();  // and its options.
  if (file.word() != 1) refuse_damaged();
  const Key stated{.material = read_key(WireReader(file.bytes()), false)};
  WireReader section(file.bytes());
  const std::size_t check_word = section.word();
  if (section.word() != check_word) refuse_damaged();
  Key key{.material = read_key(section, true)};
  if (key.fingerprint() != stated.fingerprint()) refuse_unequal_halves();
  return key;
}

std::vector<Key> read_openssh_public(std::string_view text) {
  if (!text.starts_with("ssh-") && !text.starts_with(kEcdsaPrefix)) return {};
  std::vector<Key> keys;
  // A key starts with the length of its type, whose first three bytes are zeros.
  for (std::size_t start = text.find("AAAA"); start != std::string_view::npos; start = text.find("AAAA")) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
    const SecretBytes blob = decode_wrapped_base64(text.substr(start, end - start));
    const bool is_comment =
        !keys.empty() && !contains(as_text(blob), "ssh-") && !contains(as_text(blob), "ecdsa-");
    if (!is_comment) keys.push_back({.material = read_key(WireReader(blob), false)});
    text.remove_prefix(end);
  }
  return keys;
}

}  // namespace gpucrypt
