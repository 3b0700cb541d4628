// One key file, whatever its format and however it was saved.
#pragma once

#include <vector>

#include "core/parameters/keys/key.hpp"
#include "core/parameters/keys/passphrase.hpp"

namespace gpucrypt {

/// The keys in `contents`, named; at least one. Throws a JobError that starts with `path`, which is a NoKey
/// if the format is not one that we read.
std::vector<Key> parse_key_file(ByteView contents, const std::string& path, Passphrase& passphrase);

/// The same for the file at `path`, which may be a pipe.
std::vector<Key> read_key_file(const std::string& path, Passphrase& passphrase);

}  // namespace gpucrypt
