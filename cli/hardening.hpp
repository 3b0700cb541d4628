// Keeps secrets out of core dumps and freed memory, for the whole process.
#pragma once

namespace gpucrypt::cli {

/// Turns core dumps off, makes GMP and OpenSSL wipe what they free, and keeps files from taking the place of
/// a closed standard stream. Call it first.
void harden_process();

}  // namespace gpucrypt::cli
