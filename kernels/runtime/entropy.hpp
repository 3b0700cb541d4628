// Fresh randomness for each launch.
#pragma once

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "kernels/stage/batch.hpp"

namespace gpucrypt {

inline Entropy draw_entropy() {
  Entropy entropy;
  if (::getentropy(&entropy, sizeof entropy) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot get random bytes");
  }
  return entropy;
}

}  // namespace gpucrypt
