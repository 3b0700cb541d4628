// The codecs of public-key and keygen.
#include "kernels/codecs/key_pairs.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_VISITOR(DrawingPrivateKeys);
GC_CODEC(DerivingRawKeys);
GC_CODEC(DerivingPoints);

}  // namespace gpucrypt
