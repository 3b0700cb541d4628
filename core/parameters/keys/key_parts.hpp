// What a file holds that is no set, and which keys that amounts to.
#pragma once

#include <vector>

#include "core/parameters/keys/key.hpp"

namespace gpucrypt {

struct KeyParts {
  std::vector<Key> keys;
  std::vector<SecretBytes> certificates;  ///< Each is one for `is_certificate`.

  /// Each key once, and private if any of its parts is. A certificate that has issued another is no part, and
  /// beside a private key with its own certificate, no other is. Throws a JobError.
  std::vector<Key> different_keys() const;
};

/// A second one is refused before any is opened, so that their work cannot add up.
[[noreturn]] void refuse_several_private_keys(std::string_view hint = "give each a file of its own");

}  // namespace gpucrypt
