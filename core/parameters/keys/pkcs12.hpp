// PKCS#12 files (RFC 7292), also known as PFX.
#pragma once

#include "core/parameters/keys/der.hpp"
#include "core/parameters/keys/passphrase.hpp"

namespace gpucrypt {

bool is_pkcs12(const Der& file);

/// The DER of its private key, if it has one, and of its certificates; at least one. Throws a JobError.
std::vector<SecretBytes> open_pkcs12(const Der& file, const std::string& path, Passphrase& passphrase);

}  // namespace gpucrypt
