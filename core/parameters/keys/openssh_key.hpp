// OpenSSH's own key formats. Both functions throw a JobError.
#pragma once

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

/// The contents of an OPENSSH PRIVATE KEY block.
Key read_openssh_private(ByteView contents);

/// Lines such as "ssh-ed25519 AAAA... comment", or those of certificates. None if `text` starts otherwise.
std::vector<Key> read_openssh_public(std::string_view text);

}  // namespace gpucrypt
