// Bytes as text. Secrets pass through here, so no byte's value chooses a branch or a table address.
#pragma once

#include <string_view>

#include "core/support/bytes.hpp"

namespace gpucrypt {

enum class Encoding { base64, base64url, hex, text };

/// Throws a JobError that lists the encodings.
Encoding parse_encoding(std::string_view name);

/// Appends the encoded form of `bytes`. base64 is padded, base64url is not, hex is lower case.
void encode(Encoding encoding, ByteView bytes, SecretBytes& text);

/// Appends the bytes that `text` stands for. Reads either base64 alphabet, padded or not, and hex in either
/// case, with or without 0x. Throws an ItemError whose message starts with `field`.
void decode(Encoding encoding, std::string_view text, std::string_view field, SecretBytes& bytes);

/// True if `decode` would take `text` as hex.
bool is_hex(std::string_view text);

}  // namespace gpucrypt
