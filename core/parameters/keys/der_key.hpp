// Keys in DER: PKCS#1, PKCS#8, SEC1, SubjectPublicKeyInfo, certificates and PKCS#12.
//
// These functions throw a JobError for a key that cannot be used.
#pragma once

#include "core/parameters/keys/der.hpp"
#include "core/parameters/keys/key_parts.hpp"
#include "core/parameters/keys/passphrase.hpp"

namespace gpucrypt {

/// False if `value` has none of these structures.
bool read_der(const Der& value, const std::string& path, Passphrase& passphrase, KeyParts& parts);

/// The same for a public key or a certificate alone, which takes little work.
bool read_public_der(const Der& value, KeyParts& parts);

/// Needs one for `is_certificate`.
Key read_certified_key(const Der& certificate);

}  // namespace gpucrypt
