#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/nist_fields.hpp"

namespace gpucrypt {
// Inlined, the window loop would outgrow the instruction cache.
using Compact = Weierstrass<OutOfLine<P384Field>, CoefficientA::minus_three>;
GC_GROUP_SUITE(p384_kernels, Compact, Compact);
}  // namespace gpucrypt
