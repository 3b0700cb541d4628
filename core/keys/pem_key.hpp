// Keys in PEM blocks, however the text was pasted, indented or quoted.
#pragma once

#include <optional>

#include "core/keys/key.hpp"
#include "core/keys/passphrase.hpp"

namespace gpucrypt {

/// The first private key in `text`, else its first public key or certificate. Empty if there is no block at
/// all. Throws a JobError.
std::optional<Key> read_pem_key(std::string_view text, const std::string& path, Passphrase& passphrase);

/// Decodes base64 that white space or the escapes of JSON may interrupt. Empty if it is not base64.
SecretBytes decode_wrapped_base64(std::string_view text);

}  // namespace gpucrypt
