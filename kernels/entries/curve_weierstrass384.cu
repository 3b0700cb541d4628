#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {
using Compact = Weierstrass<OutOfLine<MontgomeryField<12>>>;
GC_GROUP_SUITE(weierstrass384_kernels, Compact, Compact);
}  // namespace gpucrypt
