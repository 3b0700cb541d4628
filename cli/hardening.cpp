#include "cli/hardening.hpp"

#include <fcntl.h>
#include <openssl/crypto.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include "cli/command.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/wiping.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt::cli {

void harden_process() {
  // A file opened in the place of a closed standard stream would get our messages or results. This stand-in
  // fails as the closed one would, since it is open in the wrong direction.
  for (const int stream : {0, 1, 2}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == 0 ? O_WRONLY : O_RDONLY) != stream)
      std::_Exit(kJobFailed);
  }
  // The limit stops core files; the flag also stops dumps to a handler, and debuggers of the same user.
  const rlimit no_core{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0) {
    throw JobError("could not turn core dumps off");
  }
  make_gmp_wipe([] {
    std::fputs("gpucrypt: error: out of memory\n", stderr);
    std::_Exit(kJobFailed);
  });
  CRYPTO_set_mem_functions(
      [](std::size_t size, const char*, int) { return std::malloc(size); },
      [](void* memory, std::size_t size, const char*, int) { return move_and_wipe(memory, size); },
      [](void* memory, const char*, int) { wipe_and_free(memory); });
}

void wipe_from_command_line(std::span<char* const> words, std::string_view secret) {
  for (char* const word : words) {
    const std::string_view text = word;
    if (text.ends_with(secret)) std::fill_n(word + text.size() - secret.size(), secret.size(), '*');
  }
}

std::string without_long_words(std::string_view message) {
  constexpr std::size_t kLong = 32;
  constexpr std::size_t kShown = 6;
  const std::string_view alphanumeric = kBase64Digits.substr(0, 62);
  std::string shown;
  while (!message.empty()) {
    const std::string_view word =
        message.substr(0, std::max<std::size_t>(message.find_first_not_of(alphanumeric), 1));
    shown += word.size() < kLong ? std::string(word) : std::string(word.substr(0, kShown)) + "...";
    message.remove_prefix(word.size());
  }
  return shown;
}

}  // namespace gpucrypt::cli

// The JSON libraries and std::string hold secrets too, in memory that only these functions see.
// A sanitizer needs its own.
#ifndef GC_SANITIZED
void* operator new(std::size_t size) {
  void* memory = std::malloc(std::max<std::size_t>(size, 1));
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { gpucrypt::wipe_and_free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { gpucrypt::wipe_and_free(memory); }
#endif
