// The codecs of ML-KEM and X-Wing.
#include "kernels/codecs/kem.hpp"
#include "kernels/codecs/x_wing.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_ROUTER(PrivateKeyForms);
GC_CODEC(DerivingKemKeys);
GC_VISITOR(ExtractingKemKeys);
GC_CODEC(Encapsulating);
GC_CODEC(Decapsulating);
GC_CODEC(XWingSharing);
GC_CODEC(XWingCombining);

}  // namespace gpucrypt
