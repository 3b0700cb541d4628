#include "core/keys/openssh_key.hpp"

#include "core/keys/pem_key.hpp"
#include "core/support/error.hpp"
#include "core/support/log.hpp"
#include "core/text/characters.hpp"
#include "core/text/escaping.hpp"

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
    return make_curve_key("Ed25519", public_key,
                          is_private ? WireReader(wire.bytes()).take(kSeedBytes) : ByteView());
  }
  if (type.starts_with(kEcdsaPrefix)) {
    wire.bytes();  // The curve again.
    const ByteView point = wire.bytes();
    const std::string curve = std::string("P-").append(type.substr(kEcdsaPrefix.size()));
    return make_curve_key(curve, point, is_private ? wire.bytes() : ByteView());
  }
  if (type.starts_with("sk-"))
    throw JobError("this is the SSH key of a FIDO token, which serves only with it");
  if (type == "ssh-dss") throw JobError("DSA keys are not supported; use RSA, ECDSA or Ed25519");
  throw JobError("the OpenSSH key is not an RSA, ECDSA or Ed25519 key");
}

}  // namespace

KeyMaterial read_openssh_private(ByteView contents) {
  WireReader file(contents);
  if (as_text(file.take(kMagic.size())) != kMagic) refuse_damaged();
  if (file.text() != "none") {
    throw JobError(
        "encrypted OpenSSH keys are not supported; decrypt a copy with: ssh-keygen -p -N '' -f COPY");
  }
  file.bytes();  // The key derivation's name
  file.bytes();  // and its options.
  if (file.word() != 1) refuse_damaged();
  file.bytes();  // The public key, which the private section repeats.
  WireReader section(file.bytes());
  const std::size_t check_word = section.word();
  if (section.word() != check_word) refuse_damaged();
  return read_key(section, true);
}

std::optional<KeyMaterial> read_openssh_public(std::string_view text, const std::string& path) {
  if (!text.starts_with("ssh-") && !text.starts_with(kEcdsaPrefix)) return std::nullopt;
  const std::size_t start = text.find("AAAA");
  if (start == std::string_view::npos) return std::nullopt;
  const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
  if (contains(text.substr(end), " AAAA"))
    logger().warn("{} holds several keys; using the first", printable(path));
  return read_key(WireReader(decode_wrapped_base64(text.substr(start, end - start))), false);
}

}  // namespace gpucrypt
