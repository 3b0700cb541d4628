// The codecs of HPKE.
#include "kernels/codecs/hpke.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_CODEC(hpke::DhSharing);
GC_CODEC(hpke::Sealing);
GC_CODEC(hpke::Opening);

}  // namespace gpucrypt
