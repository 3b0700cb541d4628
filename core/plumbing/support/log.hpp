// The project's own log. It is not spdlog's default one, which belongs to whichever program we are in.
#pragma once

#include <spdlog/logger.h>

namespace gpucrypt {

/// Silent until the command line or the library gives it a sink.
inline spdlog::logger& logger() {
  static auto* const log = new spdlog::logger("");  // never destroyed, so that it outlasts every thread
  return *log;
}

}  // namespace gpucrypt
