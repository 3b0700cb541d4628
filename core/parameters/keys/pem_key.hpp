// Keys in PEM blocks, however the text was pasted, indented or quoted.
#pragma once

#include "core/parameters/keys/key_parts.hpp"
#include "core/parameters/keys/passphrase.hpp"

namespace gpucrypt {

/// The different keys in `text`; none if it has no block at all. Throws a JobError.
std::vector<Key> read_pem_keys(std::string_view text, const std::string& path, Passphrase& passphrase);

/// Those of its public keys and certificates alone.
std::vector<Key> read_public_pem_keys(std::string_view text);

/// Decodes base64 that white space or the escapes of JSON may interrupt. Empty if it is not base64.
SecretBytes decode_wrapped_base64(std::string_view text);

}  // namespace gpucrypt
