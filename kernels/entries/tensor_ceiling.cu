#include "kernels/stage/entry.hpp"
#include "kernels/study/ceiling.hpp"

namespace gpucrypt {
GC_ENTRY(MultiplyAdds);
GC_ENTRY(MatrixProducts);
}  // namespace gpucrypt
