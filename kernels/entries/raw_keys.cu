#include "kernels/field/folded_field.hpp"
#include "kernels/signature/raw_keys.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(ToMontgomeryX<Curve25519Field>);
GC_ENTRY(PutRawKey);
}  // namespace gpucrypt
