// XXH3's 128 bits, which tell of an accident to a file as fast as it can be read. They stop no forger.
#pragma once

#include <array>

#include "core/plumbing/support/bytes.hpp"

struct XXH3_state_s;  // NOLINT(readability-identifier-naming): xxHash's

namespace gpucrypt {

class Checksum {
 public:
  using Value = std::array<Byte, 16>;

  Checksum();

  Checksum& add(ByteView bytes);
  Value value() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace gpucrypt
