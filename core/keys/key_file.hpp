// One key file, whatever its format and however it was saved.
#pragma once

#include <vector>

#include "core/keys/key.hpp"
#include "core/keys/passphrase.hpp"

namespace gpucrypt {

/// The keys in `contents`, named; none if it has no key's format. Throws a JobError that starts with `path`.
std::vector<Key> parse_key_file(ByteView contents, const std::string& path, Passphrase& passphrase);

/// The same for the file at `path`, which may be a pipe, and may have a byte-order mark or be UTF-16.
std::vector<Key> read_key_file(const std::string& path, Passphrase& passphrase);

}  // namespace gpucrypt
