// Keeps secrets out of core dumps and freed memory, for the whole process.
#pragma once

namespace gpucrypt::cli {

/// Turns core dumps off, and makes GMP and OpenSSL wipe what they free. Call it before either is used.
void harden_process();

}  // namespace gpucrypt::cli
