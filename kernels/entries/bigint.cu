#include "kernels/any_length/montgomery_product.hpp"
#include "kernels/any_length/stages.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(PlainBigint);
GC_ENTRY(ModularBigint);
GC_ENTRY(FiosProduct<8>);
GC_ENTRY(FiosProduct<12>);
GC_ENTRY(CiosProduct<12>);
GC_ENTRY(CiosProduct<16>);
GC_ENTRY(SosProduct<12>);
GC_ENTRY(SosProduct<16>);
}  // namespace gpucrypt
