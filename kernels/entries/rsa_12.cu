#include "kernels/rsa/garner.hpp"
#include "kernels/rsa/private.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RsaRaise<12>);
GC_ENTRY(RsaPublic<12>);
GC_ENTRY(RsaSplit<12>);
GC_ENTRY(RsaCombine<12>);
GC_ENTRY(RsaGarner<12>);
GC_ENTRY(RsaCheck<12>);
}  // namespace gpucrypt
