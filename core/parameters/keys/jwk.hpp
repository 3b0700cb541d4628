// JSON Web Keys (RFC 7517, 7518, 8037 and 9964).
#pragma once

#include <vector>

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

/// The keys of a JWK or a JWK set; none if `text` is other JSON. Throws a JobError.
std::vector<Key> read_jwks(std::string_view text, const std::string& path);

}  // namespace gpucrypt
