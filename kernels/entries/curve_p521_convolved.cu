#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/convolved_field.hpp"
#include "kernels/field/generated/fe521.hpp"

namespace gpucrypt {
// Inlined, the window loop would outgrow the instruction cache.
using Compact = Weierstrass<OutOfLine<ConvolvedField<fe521_field>>, CoefficientA::minus_three>;
GC_GROUP_SUITE(p521_convolved_kernels, Compact, Compact);
}  // namespace gpucrypt
