// The codecs of RSA.
#include "kernels/codecs/rsa.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_CODEC(RsaEncrypting);
GC_CODEC(RsaDecrypting);
GC_CODEC(RsaDecryptingOrRejecting);
GC_CODEC(RsaSigning);
GC_CODEC(RsaVerifying);

}  // namespace gpucrypt
