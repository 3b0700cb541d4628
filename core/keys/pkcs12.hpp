// PKCS#12 files (RFC 7292), also known as PFX.
#pragma once

#include "core/keys/der.hpp"
#include "core/keys/passphrase.hpp"

namespace gpucrypt {

bool is_pkcs12(const Der& file);

/// The DER of the first private key, or else of the first certificate. Throws a JobError.
SecretBytes open_pkcs12(const Der& file, const std::string& path, Passphrase& passphrase);

}  // namespace gpucrypt
