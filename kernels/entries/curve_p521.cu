#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/nist_fields.hpp"

namespace gpucrypt {
// Inlined, the window loop would outgrow the instruction cache.
using Compact = Weierstrass<OutOfLine<P521Field>, CoefficientA::minus_three>;
GC_GROUP_SUITE(p521_kernels, Compact, Compact);
}  // namespace gpucrypt
