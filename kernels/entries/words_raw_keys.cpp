#include "kernels/field/word_field_25519.hpp"
#include "kernels/signature/raw_keys.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(ToMontgomeryX<WordField25519>);
}  // namespace gpucrypt
