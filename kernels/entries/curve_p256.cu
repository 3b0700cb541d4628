#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/nist_fields.hpp"

namespace gpucrypt {
using Tuned = Weierstrass<P256Field, CoefficientA::minus_three>;
using Compact = Weierstrass<OutOfLine<P256Field>, CoefficientA::minus_three>;
GC_TABLE_SUM(Tuned, Compact);
GC_GROUP_SUITE(p256_kernels, Tuned, Compact);
}  // namespace gpucrypt
