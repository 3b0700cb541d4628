// The hashes by their names.
#pragma once

#include <string_view>

#include "core/plumbing/support/bytes.hpp"
#include "kernels/hash/hasher.hpp"

namespace gpucrypt {

/// Those that any command takes. Keccak-256 is for ECDSA alone.
inline constexpr std::array kHashes = {Hash::sha1, Hash::sha224, Hash::sha256, Hash::sha384, Hash::sha512};

/// One of `kHashes`. Ignores case and hyphens. Throws a JobError that lists them.
Hash parse_hash(std::string_view name);
std::string_view name_of(Hash hash);

}  // namespace gpucrypt
