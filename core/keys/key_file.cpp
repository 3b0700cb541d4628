#include "core/keys/key_file.hpp"

#include <fmt/core.h>
#include <openssl/err.h>

#include <cstdio>
#include <filesystem>

#include "core/keys/der_key.hpp"
#include "core/keys/jwk.hpp"
#include "core/keys/openssh_key.hpp"
#include "core/keys/pem_key.hpp"
#include "core/support/error.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kMaxKeyFileBytes = 1 << 20;
constexpr Byte kDerSequence = 0x30;

/// UTF-8 without a byte-order mark.
SecretBytes to_utf8(ByteView contents) {
  SecretBytes text;
  const std::string_view start = as_text(contents);
  const bool big_endian = start.starts_with("\xFE\xFF");
  if (!big_endian && !start.starts_with("\xFF\xFE")) {
    append(text, contents.subspan(start.starts_with("\xEF\xBB\xBF") ? 3 : 0));
    return text;
  }
  for (std::size_t i = 2; i + 1 < contents.size(); i += 2) text.push_back(contents[i + (big_endian ? 1 : 0)]);
  return text;
}

std::vector<Key> parse_any(ByteView contents, const std::string& path, Passphrase& passphrase) {
  if (!contents.empty() && contents[0] == kDerSequence) {
    if (auto key = read_der_key(contents, path, passphrase)) return {*key};
  }
  const SecretBytes utf8 = to_utf8(contents);
  std::string_view text = as_text(utf8);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (auto key = read_pem_key(text, path, passphrase)) return {*key};
  if (text.starts_with('{')) return read_jwks(text, path);
  if (auto material = read_openssh_public(text)) return {{.material = *material}};
  if (auto key = read_der_key(decode_wrapped_base64(text), path, passphrase)) return {*key};
  return {};
}

SecretBytes read_contents(const std::string& path) {
  const openssl::Owned<std::FILE, std::fclose> file(std::fopen(path.c_str(), "rbe"));
  SecretBytes contents;
  // Unbuffered, so that no copy is left unwiped.
  for (bool more = file && std::setvbuf(file.get(), nullptr, _IONBF, 0) == 0; more;) {
    const ByteSpan room = extend(contents, BUFSIZ);
    const std::size_t count = std::fread(room.data(), 1, room.size(), file.get());
    contents.resize(contents.size() - room.size() + count);
    if (contents.size() > kMaxKeyFileBytes) throw JobError(path + ": the limit for a key file is 1 MiB");
    more = count == room.size();
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw JobError(fmt::format("cannot read the key file {}: {}", path, std::strerror(errno)));
  }
  return contents;
}

}  // namespace

std::vector<Key> parse_key_file(ByteView contents, const std::string& path, Passphrase& passphrase) {
  std::vector<Key> keys;
  try {
    keys = parse_any(contents, path, passphrase);
  } catch (const JobError& error) {
    throw JobError(fmt::format("{}: {}", path, error.what()));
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
  if (path.find("-----BEGIN") != std::string::npos || path.find("\"kty\"") != std::string::npos) {
    throw JobError("--key takes the name of a file, not the key itself; try --key <(printenv VARIABLE)");
  }
  return parse_key_file(read_contents(path), path, passphrase);
}

}  // namespace gpucrypt
