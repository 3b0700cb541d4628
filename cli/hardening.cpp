#include "cli/hardening.hpp"

#include <gmp.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "core/support/error.hpp"

namespace gpucrypt::cli {
namespace {

void wipe_and_free(void* memory) {
  if (memory != nullptr) explicit_bzero(memory, malloc_usable_size(memory));
  std::free(memory);
}

/// realloc would leave the old contents behind.
void* move_and_wipe(void* memory, std::size_t size) {
  void* moved = std::malloc(std::max<std::size_t>(size, 1));
  if (moved == nullptr || memory == nullptr) return moved;
  std::memcpy(moved, memory, std::min(size, malloc_usable_size(memory)));
  wipe_and_free(memory);
  return moved;
}

void* or_throw(void* memory) {
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

}  // namespace

void harden_process() {
  // The limit stops core files; the flag also stops dumps to a handler, and debuggers of the same user.
  const rlimit no_core{0, 0};
  if (setrlimit(RLIMIT_CORE, &no_core) != 0 || prctl(PR_SET_DUMPABLE, 0) != 0) {
    throw JobError("could not turn core dumps off");
  }
  mp_set_memory_functions(
      [](std::size_t size) { return or_throw(std::malloc(size)); },
      [](void* memory, std::size_t, std::size_t size) { return or_throw(move_and_wipe(memory, size)); },
      [](void* memory, std::size_t) { wipe_and_free(memory); });
  CRYPTO_set_mem_functions(
      [](std::size_t size, const char*, int) { return std::malloc(size); },
      [](void* memory, std::size_t size, const char*, int) { return move_and_wipe(memory, size); },
      [](void* memory, const char*, int) { wipe_and_free(memory); });
}

}  // namespace gpucrypt::cli

// The JSON libraries and std::string hold secrets too, in memory that only these functions see.
// A sanitizer needs its own.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
void* operator new(std::size_t size) {
  return gpucrypt::cli::or_throw(std::malloc(std::max<std::size_t>(size, 1)));
}
void operator delete(void* memory) noexcept { gpucrypt::cli::wipe_and_free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { gpucrypt::cli::wipe_and_free(memory); }
#endif
