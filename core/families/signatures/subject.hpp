// What a signature covers: a message in memory, a file, or a digest or ML-DSA's mu made elsewhere.
#pragma once

#include <functional>
#include <string_view>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/hash.hpp"

namespace gpucrypt {

struct Subject {
  enum class Kind { message, file, digest, mu };

  Kind kind;
  ByteView bytes;  ///< For a file, its path.
  Hash hash;

  /// Throws an ItemError if the file cannot be read or the given digest has the wrong length.
  Digest digest() const;
};

/// That of the field `digest`, whose faults are all this one.
inline constexpr int kDigestSlot = 3;
ItemError wrong_digest_length(std::size_t size, Hash hash);

// These throw an ItemError if the file cannot be read.

void read_in_pieces(std::string_view path, const std::function<void(ByteView)>& take);

/// The file's contents or, if it is longer than `limit`, a start that is too.
SecretBytes read_up_to(std::string_view path, std::size_t limit);

}  // namespace gpucrypt
