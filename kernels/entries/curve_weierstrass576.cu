#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {
using Compact = Weierstrass<OutOfLine<MontgomeryField<18>>>;
GC_GROUP_SUITE(weierstrass576_kernels, Compact, Compact);
}  // namespace gpucrypt
