#include "kernels/power/comb.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(CiosComb<12>);
GC_ENTRY(CiosComb<16>);
GC_ENTRY(TensorComb<Tensor<32>>);
GC_ENTRY(TensorComb<Tensor<48>>);
GC_ENTRY(TensorComb<Tensor<64>>);
GC_ENTRY(TensorComb<WideTensor>);
}  // namespace gpucrypt
