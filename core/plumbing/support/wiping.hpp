// Leaves nothing in memory that no buffer of ours owns: what libraries free, and the stack.
#pragma once

#include <cstddef>

namespace gpucrypt {

/// These two take memory from malloc. The second is realloc, which would leave the old contents behind.
void wipe_and_free(void* memory);
void* move_and_wipe(void* memory, std::size_t size);

/// Wipes what the functions that the caller has called have left on the stack.
void wipe_stack();

/// Makes GMP use them. GMP cannot recover from a lack of memory, not even by an exception, so `on_failure`
/// must end the process.
void make_gmp_wipe(void (*on_failure)());

}  // namespace gpucrypt
