#include "kernels/ml_kem/scheme.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
#define GC_STEP(...) GC_ENTRY(ml_kem::StepStage<ml_kem::__VA_ARGS__>)
#define GC_STEPS_OF_RANK(k)        \
  GC_STEP(MakePublicKey<k>);       \
  GC_STEP(TransformNoise<k, k>);   \
  GC_STEP(TransformNoise<k, 0>);   \
  GC_STEP(Encrypt<k>);             \
  GC_STEP(TransformCiphertext<k>); \
  GC_STEP(Decrypt<k>)

GC_STEP(ExpandSeed);
GC_STEP(SampleMatrix);
GC_STEP(DecodeKey);
GC_STEP(HashPublicKey);
GC_STEP(HashMessage);
GC_STEP(RejectImplicitly);
GC_STEPS_OF_RANK(2);
GC_STEPS_OF_RANK(3);
GC_STEPS_OF_RANK(4);
}  // namespace gpucrypt
