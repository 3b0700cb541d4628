// Keys in JSON that is no JWK. Both functions throw a JobError.
#pragma once

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

/// An object whose every member is a certificate or a public key in PEM, under its `kid`, as Google publishes
/// them. None for any other text.
std::vector<Key> read_certificate_map(std::string_view text);

/// A Paillier key as the numbers n, g, p and q, which may be under `public_key` and `private_key`. Empty for
/// any other text.
std::optional<Key> read_paillier_numbers(std::string_view text);

}  // namespace gpucrypt
