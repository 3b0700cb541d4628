// X.509 certificates (RFC 5280), as containers of keys. Nothing here checks a signature or a date.
#pragma once

#include <span>

#include "core/parameters/keys/der.hpp"

namespace gpucrypt {

bool is_certificate(const Der& value);

/// Its SubjectPublicKeyInfo.
Der key_info_in(const Der& certificate);

/// As `Key::thumbprints` has them.
std::vector<std::string> thumbprints_of(const Der& certificate);

/// Those that no other names as its issuer; or all, where they have issued each other in a circle.
std::vector<Der> leaves_among(std::span<const SecretBytes> certificates);

}  // namespace gpucrypt
