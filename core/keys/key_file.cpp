#include "core/keys/key_file.hpp"

#include <fmt/core.h>
#include <openssl/err.h>

#include <filesystem>

#include "core/files/text_source.hpp"
#include "core/keys/der_key.hpp"
#include "core/keys/jwk.hpp"
#include "core/keys/openssh_key.hpp"
#include "core/keys/pem_key.hpp"
#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/text/characters.hpp"
#include "core/text/escaping.hpp"

namespace gpucrypt {
namespace {

constexpr Byte kDerSequence = 0x30;
constexpr std::string_view kJwkType = R"("kty")";

std::vector<Key> parse_any(ByteView contents, const std::string& path, Passphrase& passphrase) {
  if (!contents.empty() && contents[0] == kDerSequence) {
    if (auto key = read_der_key(contents, path, passphrase)) return {*key};
  }
  const std::string_view text = trim_start(as_text(contents));
  if (auto key = read_pem_key(text, path, passphrase)) return {*key};
  if (text.starts_with('{')) return read_jwks(text, path);
  if (contains(text, kJwkType)) {
    throw JobError("it mentions a JWK but does not start with '{'; keep only the JWK or JWK set");
  }
  if (auto material = read_openssh_public(text)) return {{.material = *material}};
  if (auto key = read_der_key(decode_wrapped_base64(text), path, passphrase)) return {*key};
  return {};
}

}  // namespace

std::vector<Key> parse_key_file(ByteView contents, const std::string& path, Passphrase& passphrase) {
  std::vector<Key> keys;
  try {
    keys = parse_any(contents, path, passphrase);
  } catch (const JobError& error) {
    throw JobError(fmt::format("{}: {}", printable(path), error.what()));
  }
  ERR_clear_error();  // Each structure that was tried in vain has left an entry.

  const std::string stem = std::filesystem::path(path).stem();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i].source = path;
    keys[i].name = keys[i].jwk_id;
    if (keys[i].name.empty()) keys[i].name = keys.size() == 1 ? stem : fmt::format("{}#{}", stem, i + 1);
  }
  return keys;
}

std::vector<Key> read_key_file(const std::string& path, Passphrase& passphrase) {
  // A key given in place of its file must not be echoed as a path.
  if (contains(path, "-----BEGIN") || contains(path, kJwkType)) {
    throw JobError("--key takes the name of a file, not the key itself; try --key <(printenv VARIABLE)");
  }
  // No DER starts like a byte-order mark, so it can be read as text.
  return parse_key_file(read_small_file(path, kMebibyte, "a key file"), path, passphrase);
}

}  // namespace gpucrypt
