#include "kernels/signature/known_key.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(FoldKey<8>);
GC_ENTRY(FoldKey<12>);
GC_ENTRY(FoldKey<18>);
}  // namespace gpucrypt
