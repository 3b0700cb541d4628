#include "kernels/signature/ecdsa.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(EcdsaNonce);
GC_ENTRY(EcdsaCompare);
GC_ENTRY(EcdsaFinish<8>);
GC_ENTRY(EcdsaFinish<12>);
GC_ENTRY(EcdsaFinish<18>);
GC_ENTRY(EcdsaWeights<8>);
GC_ENTRY(EcdsaWeights<12>);
GC_ENTRY(EcdsaWeights<18>);
}  // namespace gpucrypt
