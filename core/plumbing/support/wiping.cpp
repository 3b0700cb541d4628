#include "core/plumbing/support/wiping.hpp"

#include <gmp.h>
#include <malloc.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace gpucrypt {

void wipe_and_free(void* memory) {
  if (memory != nullptr) explicit_bzero(memory, malloc_usable_size(memory));
  std::free(memory);
}

[[gnu::noinline]] void wipe_stack() {
  char below[32 << 10];
  explicit_bzero(below, sizeof below);
}

void* move_and_wipe(void* memory, std::size_t size) {
  void* moved = std::malloc(std::max<std::size_t>(size, 1));
  if (moved == nullptr || memory == nullptr) return moved;
  std::memcpy(moved, memory, std::min(size, malloc_usable_size(memory)));
  wipe_and_free(memory);
  return moved;
}

void make_gmp_wipe(void (*on_failure)()) {
  static void (*fail)() = nullptr;
  fail = on_failure;
  static constexpr auto kChecked = [](void* memory) {
    if (memory == nullptr) fail();
    return memory;
  };
  mp_set_memory_functions(
      [](std::size_t size) { return kChecked(std::malloc(size)); },
      [](void* memory, std::size_t, std::size_t size) { return kChecked(move_and_wipe(memory, size)); },
      [](void* memory, std::size_t) { wipe_and_free(memory); });
}

}  // namespace gpucrypt
