#include "core/parameters/keys/pem_key.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "core/parameters/keys/der_key.hpp"
#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/key_cipher.hpp"
#include "core/parameters/keys/openssh_key.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/encoding.hpp"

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

  bool operator==(const Block&) const = default;
  bool is_private() const { return label.ends_with("PRIVATE KEY") || label == "PKCS12"; }
  bool is_public() const { return label.ends_with("PUBLIC KEY") || label.ends_with("CERTIFICATE"); }

  /// Under any other label, what we cannot read may still be sound.
  bool has_standard_label() const {
    constexpr std::string_view kLabels[] = {
        "PRIVATE KEY", "ENCRYPTED PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY",
        "PUBLIC KEY",  "RSA PUBLIC KEY",        "CERTIFICATE",     "PKCS12"};
    return std::ranges::find(kLabels, label) != std::end(kLabels);
  }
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

/// Skips header lines, such as "Comment: ...".
SecretBytes decode_body(std::string_view body) {
  if (const std::size_t line_end = body.find('\n', body.rfind(": ")); line_end != kNowhere) {
    body.remove_prefix(line_end);
  }
  SecretBytes der = decode_wrapped_base64(body);
  if (der.empty()) throw JobError("the PEM block is damaged: it is not base64");
  return der;
}

/// The DER in a block, which a header may say is encrypted.
SecretBytes open_body(std::string_view body, const std::string& path, Passphrase& passphrase) {
  if (!contains(body, kCipherHeader)) return decode_body(body);
  body.remove_prefix(body.find(kCipherHeader));
  const std::string_view header = body.substr(0, body.find_first_of(" \t\r\n\\", kCipherHeader.size()));
  const SecretBytes sealed = decode_body(body.substr(header.size()));
  SecretBytes der;
  passphrase.unlock(path, [&](std::string_view text) {
    der = unseal_pem(header, sealed, text).value_or(SecretBytes());
    return !der.empty();
  });
  return der;
}

[[noreturn]] void refuse_block(const Block& block, std::string_view otherwise) {
  const std::string first_line = fmt::format("{}{}{}", kBegin, block.label, kDashes);
  throw NoKey(explain_foreign_format(first_line)
                  .value_or(fmt::format("it holds {:.80}, {}", block.label, otherwise)));
}

[[noreturn]] void refuse_unread(const Block& block) {
  if (block.has_standard_label()) throw JobError(fmt::format("the {} block is damaged", block.label));
  refuse_block(block, "which is not read; export the key as PKCS#8");
}

void read_private_block(const Block& block, const std::string& path, Passphrase& passphrase,
                        KeyParts& parts) {
  if (block.label == "OPENSSH PRIVATE KEY") {
    parts.keys.push_back(read_openssh_private(decode_body(block.body)));
  } else if (!read_der(Der::first_of(open_body(block.body, path, passphrase)), path, passphrase, parts)) {
    refuse_unread(block);
  }
}

void read_public_blocks(const std::vector<Block>& blocks, KeyParts& parts) {
  for (const Block& block : blocks) {
    if (block.is_public() && !read_public_der(Der::first_of(decode_body(block.body)), parts))
      refuse_unread(block);
  }
}

/// Removes a character from `text`, undoing the escapes of JSON. All kinds of white space become a blank.
char take_unescaped(std::string_view& text) {
  const auto take = [&](std::size_t count, char c) {
    text.remove_prefix(count);
    return c;
  };
  if (text.starts_with("\xC2\xA0")) return take(2, ' ');  // A no-break space, from a web page.
  if (text.front() != '\\') return take(1, text.front());
  if (Byte code = 0; text.size() >= 6 && text[1] == 'u' &&
                     std::from_chars(text.data() + 2, text.data() + 6, code, 16).ptr == text.data() + 6) {
    return take(6, code == 0 ? '?' : static_cast<char>(code));
  }
  return take(contains_any(text.substr(1, 1), "nrt") ? 2 : 1, ' ');
}

}  // namespace

SecretBytes decode_wrapped_base64(std::string_view text) {
  SecretBytes digits;
  while (!text.empty()) {
    if (const Byte c = take_unescaped(text); c > ' ') digits.push_back(c);
  }
  SecretBytes bytes;
  try {
    decode(Encoding::base64, as_text(digits), "key", bytes);
  } catch (const ItemError&) {
    bytes.clear();
  }
  return bytes;
}

std::vector<Key> read_pem_keys(std::string_view text, const std::string& path, Passphrase& passphrase) {
  const std::vector<Block> blocks = find_blocks(text);
  KeyParts parts;
  if (const auto secret = std::ranges::find_if(blocks, &Block::is_private); secret != blocks.end()) {
    if (std::ranges::count_if(blocks, &Block::is_private) > std::ranges::count(blocks, *secret))
      refuse_several_private_keys();
    read_private_block(*secret, path, passphrase, parts);
  }
  read_public_blocks(blocks, parts);
  std::vector<Key> keys = parts.different_keys();
  if (keys.empty() && !blocks.empty()) refuse_block(blocks.front(), "not a key");
  return keys;
}

std::vector<Key> read_public_pem_keys(std::string_view text) {
  KeyParts parts;
  read_public_blocks(find_blocks(text), parts);
  return parts.different_keys();
}

}  // namespace gpucrypt
