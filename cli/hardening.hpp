// Keeps secrets out of core dumps and freed memory, for the whole process.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gpucrypt::cli {

/// Turns core dumps off, makes GMP and OpenSSL wipe what they free, and keeps files from taking the place of
/// a closed standard stream. Call it first.
void harden_process();

/// Overwrites `secret` wherever an argument ends in it, since every user can read a command line.
void wipe_from_command_line(std::span<char* const> words, std::string_view secret);

/// For a message that may repeat what was typed: a long run of letters and digits may be a key, and is cut
/// short.
std::string without_long_words(std::string_view message);

}  // namespace gpucrypt::cli
