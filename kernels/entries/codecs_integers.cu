// The codecs of integers and of Paillier's scheme.
#include "kernels/codecs/paillier.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {

GC_ROUTER(ModexpClasses);
GC_CODEC(Exponentiating);
GC_ROUTER(BigintOperands);
GC_CODEC(BigintCalculating);
GC_CODEC(PaillierEncrypting);
GC_CODEC(PaillierRefreshing);
GC_CODEC(PaillierDecrypting);
GC_CODEC(PaillierAdding);
GC_ROUTER(FactorLengths);
GC_CODEC(PaillierMultiplying);
GC_VISITOR(TakingTerms);
GC_CODEC(AddingRuns);
GC_VISITOR(GivingTotals);

}  // namespace gpucrypt
