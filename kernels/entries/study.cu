#include "kernels/stage/entry.hpp"
#include "kernels/study/ceiling.hpp"
#include "kernels/study/layout.hpp"
#include "kernels/study/placement.hpp"

#define GC_PLACEMENTS(limbs)                          \
  GC_ENTRY(PlacedChain<limbs, Placement::registers>); \
  GC_ENTRY(PlacedChain<limbs, Placement::shared>);    \
  GC_ENTRY(PlacedChain<limbs, Placement::local>)

namespace gpucrypt {
GC_ENTRY(MultiplyAdds);
GC_ENTRY(MatrixProducts);
GC_ENTRY(ChainInMemory);
GC_ENTRY(ChainInRegisters);
GC_PLACEMENTS(5);
GC_PLACEMENTS(6);
GC_PLACEMENTS(7);
GC_PLACEMENTS(8);
GC_PLACEMENTS(12);
}  // namespace gpucrypt
