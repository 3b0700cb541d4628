#include "kernels/bignum/wide_tensor.hpp"
#include "kernels/rsa/public.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt {
GC_ENTRY(RsaRaiseOnTensor<Tensor<64>>);
GC_ENTRY(RsaRaiseOnTensor<WideTensor>);
}  // namespace gpucrypt
