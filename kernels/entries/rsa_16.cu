#include "kernels/rsa/garner.hpp"
#include "kernels/rsa/private.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RsaRaise<16>);
GC_ENTRY(RsaPublic<16>);
GC_ENTRY(RsaSplit<16>);
GC_ENTRY(RsaCombine<16>);
GC_ENTRY(RsaGarner<16>);
GC_ENTRY(RsaCheck<16>);
}  // namespace gpucrypt
