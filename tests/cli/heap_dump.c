/* Preloaded into gpucrypt: never gives memory back, and at exit writes all that was ever allocated to the
 * file that HEAP_DUMP names. Whatever the program did not wipe is in there. With NO_WIPING set,
 * its wiping does nothing, which shows that the file would give a secret away. */
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static _Alignas(4096) char heap[1 << 30];
static atomic_size_t used;

void* aligned_alloc(size_t alignment, size_t size) {
  const size_t start = atomic_fetch_add(&used, sizeof size + alignment + size);
  if (start + sizeof size + alignment + size > sizeof heap) abort();
  char* memory = heap + (start + sizeof size + alignment) / alignment * alignment;
  memcpy(memory - sizeof size, &size, sizeof size);
  return memory;
}

size_t malloc_usable_size(void* memory) { return memory != NULL ? ((size_t*)memory)[-1] : 0; }

void* malloc(size_t size) { return aligned_alloc(16, size); }

void* calloc(size_t count, size_t size) { return aligned_alloc(16, count * size); }

void* realloc(void* memory, size_t size) {
  const size_t kept = malloc_usable_size(memory) < size ? malloc_usable_size(memory) : size;
  return memcpy(malloc(size), memory != NULL ? memory : heap, kept);
}

int posix_memalign(void** memory, size_t alignment, size_t size) {
  *memory = aligned_alloc(alignment, size);
  return 0;
}

void free(void* memory) { (void)memory; }

void explicit_bzero(void* memory, size_t size) {
  if (getenv("NO_WIPING") == NULL) memset(memory, 0, size);
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): what _FORTIFY_SOURCE calls in its place.
void __explicit_bzero_chk(void* memory, size_t size, size_t room) {
  explicit_bzero(memory, size < room ? size : room);
}

__attribute__((destructor)) static void dump(void) {
  const int file = open(getenv("HEAP_DUMP"), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  if (write(file, heap, used) != (ssize_t)used) abort();
}
