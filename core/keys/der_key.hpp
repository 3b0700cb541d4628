// Keys in DER: PKCS#1, PKCS#8, SEC1, SubjectPublicKeyInfo, certificates and PKCS#12.
#pragma once

#include <optional>

#include "core/keys/key.hpp"
#include "core/keys/passphrase.hpp"

namespace gpucrypt {

/// Empty if `der` has none of these structures. Throws a JobError for a key that cannot be used.
std::optional<Key> read_der_key(ByteView der, const std::string& path, Passphrase& passphrase);

}  // namespace gpucrypt
