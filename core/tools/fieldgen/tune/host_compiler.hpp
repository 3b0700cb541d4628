// Compiles C with the host's compiler and loads it into this process.
#pragma once

#include <string>

#include "kernels/runtime/shared_library.hpp"

namespace gpucrypt::fieldgen {

/// Runs `$CC -O2 $CFLAGS`, where CC is cc by default, in a temporary folder. Throws a JobError. Thread-safe.
SharedLibrary compile_and_load(const std::string& source);

}  // namespace gpucrypt::fieldgen
