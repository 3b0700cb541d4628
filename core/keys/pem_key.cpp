#include "core/keys/pem_key.hpp"

#include <fmt/core.h>
#include <openssl/pem.h>

#include <algorithm>

#include "core/keys/der_key.hpp"
#include "core/keys/openssh_key.hpp"
#include "core/support/error.hpp"
#include "core/support/log.hpp"
#include "core/text/encoding.hpp"

namespace gpucrypt {
namespace {

constexpr std::string_view kBegin = "-----BEGIN ";
constexpr std::string_view kEnd = "-----END ";
constexpr std::string_view kDashes = "-----";
constexpr std::string_view kCipherHeader = "DEK-Info: ";
constexpr std::size_t kNowhere = std::string_view::npos;

struct Block {
  std::string_view label;
  std::string_view body;

  bool is_private() const { return label.ends_with("PRIVATE KEY"); }
  bool is_public() const { return label.ends_with("PUBLIC KEY") || label.ends_with("CERTIFICATE"); }
};

std::vector<Block> find_blocks(std::string_view text) {
  std::vector<Block> blocks;
  for (std::size_t begin = text.find(kBegin); begin != kNowhere; begin = text.find(kBegin)) {
    text.remove_prefix(begin + kBegin.size());
    const std::string_view label =
        text.substr(0, text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "));
    text.remove_prefix(label.size());
    if (!text.starts_with(kDashes)) continue;
    text.remove_prefix(kDashes.size());
    const std::size_t end = text.find(kEnd);
    if (end == kNowhere) throw JobError("a PEM block has no END line; the file is cut short");
    blocks.push_back({label, text.substr(0, end)});
    text.remove_prefix(end);
  }
  return blocks;
}

SecretBytes decode_body(std::string_view body) {
  SecretBytes der = decode_wrapped_base64(body);
  if (der.empty()) throw JobError("the PEM block is damaged: it is not base64");
  return der;
}

int give_passphrase(char* buffer, int capacity, int /*writing*/, void* text) {
  return static_cast<int>(static_cast<std::string_view*>(text)->copy(buffer, capacity));
}

/// OpenSSL's older encryption (RFC 1421): `body` starts at the header that names the cipher and its IV.
std::optional<Key> read_encrypted(std::string_view body, const std::string& path, Passphrase& passphrase) {
  const std::string_view header = body.substr(0, body.find_first_of(" \t\r\n\\", kCipherHeader.size()));
  const SecretBytes sealed = decode_body(body.substr(header.size()));
  std::string headers = fmt::format("Proc-Type: 4,ENCRYPTED\n{}\n", header);
  EVP_CIPHER_INFO cipher;
  openssl::check(PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher), "read the key's DEK-Info line");

  std::optional<Key> key;
  passphrase.unlock(path, [&](std::string_view text) {
    SecretBytes der = sealed;
    long size = static_cast<long>(der.size());
    if (PEM_do_header(&cipher, der.data(), &size, give_passphrase, &text) != 1) return false;
    key = read_der_key(ByteView(der).first(size), path, passphrase);
    return key.has_value();
  });
  return key;
}

Key read_block(const Block& block, const std::string& path, Passphrase& passphrase) {
  if (block.label == "OPENSSH PRIVATE KEY")
    return {.material = read_openssh_private(decode_body(block.body))};
  const std::size_t header = block.body.find(kCipherHeader);
  std::optional<Key> key = header == kNowhere ? read_der_key(decode_body(block.body), path, passphrase)
                                              : read_encrypted(block.body.substr(header), path, passphrase);
  if (!key) {
    throw JobError(
        fmt::format("the {} block is damaged, or not for RSA, EC, X25519 or Ed25519", block.label));
  }
  return *std::move(key);
}

}  // namespace

SecretBytes decode_wrapped_base64(std::string_view text) {
  SecretBytes digits;
  bool escaped = false;
  for (const char c : text) {
    const bool is_space = static_cast<Byte>(c) <= ' ' || (escaped && (c == 'n' || c == 'r' || c == 't'));
    escaped = c == '\\';
    if (!is_space && !escaped) digits.push_back(c);
  }
  SecretBytes bytes;
  try {
    decode(Encoding::base64, as_text(digits), "key", bytes);
  } catch (const ItemError&) {
    bytes.clear();
  }
  return bytes;
}

std::optional<Key> read_pem_key(std::string_view text, const std::string& path, Passphrase& passphrase) {
  const std::vector<Block> blocks = find_blocks(text);
  if (blocks.empty()) return std::nullopt;
  if (std::ranges::count_if(blocks, &Block::is_private) > 1) {
    logger().warn("{} holds several private keys; using the first", path);
  }
  auto chosen = std::ranges::find_if(blocks, &Block::is_private);
  if (chosen == blocks.end()) chosen = std::ranges::find_if(blocks, &Block::is_public);
  if (chosen == blocks.end()) throw JobError(fmt::format("it holds {}, not a key", blocks.front().label));
  return read_block(*chosen, path, passphrase);
}

}  // namespace gpucrypt
