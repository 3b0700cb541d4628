#include "core/parameters/keys/key_file.hpp"

#include <fmt/format.h>
#include <openssl/err.h>

#include <filesystem>

#include "core/parameters/keys/bare_key.hpp"
#include "core/parameters/keys/der_key.hpp"
#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/jwk.hpp"
#include "core/parameters/keys/openssh_key.hpp"
#include "core/parameters/keys/pem_key.hpp"
#include "core/parameters/keys/plain_json_keys.hpp"
#include "core/plumbing/files/text_source.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kMaxKeyFileBytes = kMebibyte;
constexpr std::string_view kJwkType = R"("kty")";

/// Each structure that is tried in vain leaves an entry in OpenSSL's queue of errors. This takes them away,
/// and leaves those of the program that we are in.
struct ErrorMark {
  ErrorMark() { ERR_set_mark(); }
  ErrorMark(const ErrorMark&) = delete;
  ErrorMark& operator=(const ErrorMark&) = delete;
  ~ErrorMark() { ERR_pop_to_mark(); }
};

bool mentions_jwk(std::string_view text) { return contains(text, kJwkType) || contains(text, R"("Kty")"); }

bool is_json(std::string_view text) {
  return (text.starts_with('{') && !text.starts_with("{\\rtf")) ||
         (text.starts_with('[') && mentions_jwk(text));
}

/// Files that were joined with cat have further values.
std::vector<Key> read_der_keys(ByteView contents, const std::string& path, Passphrase& passphrase) {
  KeyParts parts;
  Der value = Der::first_of(contents);
  if (!read_der(value, path, passphrase, parts)) return {};
  while (true) {
    contents = contents.subspan(value.whole.size());
    value = Der::first_of(contents);
    if (value.tag != Der::sequence) return parts.different_keys();
    if (!read_public_der(value, parts))
      throw JobError("more follows its key, perhaps another; give each a file of its own");
  }
}

/// The different keys in `contents`. None if they have no format that we read.
std::vector<Key> read_any_format(ByteView contents, const std::string& path, Passphrase& passphrase) {
  if (auto keys = read_der_keys(contents, path, passphrase); !keys.empty()) return keys;
  const std::string_view text = trim(as_text(contents));
  // Some JWKs repeat their key as PEM.
  if (is_json(text) && mentions_jwk(text)) {
    if (auto keys = read_jwks(as_text(contents), path); !keys.empty()) return keys;
  }
  if (auto keys = read_pem_keys(text, path, passphrase); !keys.empty()) {
    std::vector<Key> named = keys.size() > 1 ? read_certificate_map(text) : std::vector<Key>();
    return named.empty() ? keys : named;
  }
  if (is_json(text)) {
    const std::optional<Key> paillier = read_paillier_numbers(text);
    return paillier ? std::vector{*paillier} : read_jwks(as_text(contents), path);
  }
  if (contains(text, kJwkType)) {
    throw JobError("it mentions a JWK but does not start with '{'; keep only the JWK or JWK set");
  }
  return KeyParts{.keys = read_openssh_public(text)}.different_keys();
}

/// Only a set may hold several keys.
std::vector<Key> parse_formats(ByteView contents, const std::string& path, Passphrase& passphrase) {
  std::vector<Key> keys = read_any_format(contents, path, passphrase);
  if (keys.size() <= 1 || keys.front().in_set) return keys;
  if (keys.size() == 2 && keys[0].is_private() != keys[1].is_private()) {
    throw JobError(
        "its public key or certificate does not belong to its private key; keep only the one that you mean");
  }
  throw JobError(
      fmt::format("it holds several different keys ({}); give each a file of its own", keys.size()));
}

/// Base64 of a whole file, perhaps in the quotes that a cloud's command prints around it.
SecretBytes decode_whole(std::string_view text) {
  text = trim(text);
  if (text.size() > 2 && text.front() == text.back() && contains_any(text.substr(0, 1), "\"'")) {
    text = text.substr(1, text.size() - 2);
  }
  SecretBytes inner = to_unmarked_utf8(decode_wrapped_base64(text));
  // A bare key or a word decodes to any bytes at all, and must not pass for broken JSON.
  if (is_json(trim(as_text(inner))) && !mentions_jwk(as_text(inner))) inner.clear();
  return inner;
}

std::vector<Key> parse_any(ByteView contents, const std::string& path, Passphrase& passphrase) {
  if (contents.size() > kMaxKeyFileBytes) throw JobError("the limit for a key file is 1 MiB");
  // No DER starts like a byte-order mark, so it can be read as text.
  const SecretBytes outer = to_unmarked_utf8(contents);
  if (trim(as_text(outer)).empty()) throw NoKey("found no key: the file is empty");
  if (auto keys = parse_formats(outer, path, passphrase); !keys.empty()) return keys;
  const SecretBytes inner = decode_whole(as_text(outer));
  if (auto keys = parse_formats(inner, path, passphrase); !keys.empty()) return keys;

  if (mentions_jwk(as_text(outer))) throw NoKey("a JWK is nested in this JSON; keep only the JWK or JWK set");
  if (auto foreign = explain_foreign_format(as_text(outer))) throw NoKey(*foreign);
  if (auto foreign = explain_foreign_format(as_text(inner))) throw NoKey("under its base64, " + *foreign);
  if (auto bare = explain_bare_key(as_text(outer))) throw NoKey(*bare);
  throw NoKey("found no key in PEM, DER, JWK, PKCS#12 or OpenSSH format");
}

/// A key or a passphrase may be any text, so only this tells a missing file's name from one.
bool has_key_extension(const std::filesystem::path& path) {
  constexpr std::string_view kExtensions[] = {".pem",  ".der", ".key",  ".pub", ".crt", ".cer",
                                              ".json", ".jwk", ".jwks", ".p8",  ".p12", ".pfx"};
  return std::ranges::count(kExtensions, lower_case(path.extension().string())) != 0;
}

}  // namespace

std::vector<Key> parse_key_file(ByteView contents, const std::string& path, Passphrase& passphrase) {
  std::vector<Key> keys;
  try {
    const ErrorMark mark;
    keys = parse_any(contents, path, passphrase);
  } catch (const NoKey& error) {
    throw NoKey(fmt::format("{}: {}", printable(path), error.what()));
  } catch (const JobError& error) {
    throw JobError(fmt::format("{}: {}", printable(path), error.what()));
  }

  const std::string stem = std::filesystem::path(path).stem();
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i].source = path;
    keys[i].name = keys[i].jwk_id;
    if (keys[i].name.empty()) keys[i].name = keys.size() == 1 ? stem : fmt::format("{}#{}", stem, i + 1);
  }
  return keys;
}

std::vector<Key> read_key_file(const std::string& path, Passphrase& passphrase) {
  if (path != "-" && !has_key_extension(path) && !status_of(path)) {
    throw JobError(
        fmt::format("cannot open a key file, whose name is left out as it may be a secret: {}; give the name "
                    "of a file, not the key itself",
                    std::generic_category().message(errno)));
  }
  return parse_key_file(read_small_file(path, kMaxKeyFileBytes, "a key file"), path, passphrase);
}

}  // namespace gpucrypt
