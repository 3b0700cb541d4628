// OpenSSH's own key formats. Both functions throw a JobError.
#pragma once

#include <optional>

#include "core/keys/key.hpp"

namespace gpucrypt {

/// The contents of an OPENSSH PRIVATE KEY block.
KeyMaterial read_openssh_private(ByteView contents);

/// A line such as "ssh-ed25519 AAAA... comment", or a certificate's. Empty if `text` starts otherwise.
std::optional<KeyMaterial> read_openssh_public(std::string_view text, const std::string& path);

}  // namespace gpucrypt
