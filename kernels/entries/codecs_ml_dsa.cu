#include "kernels/codecs/ml_dsa.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_CODEC(ml_dsa::Signing);
GC_CODEC(ml_dsa::Verifying);
GC_CODEC(ml_dsa::Deriving);

}  // namespace gpucrypt
