#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/montgomery.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {
using Compact = MontgomeryCurve<OutOfLine<MontgomeryField<18>>>;
GC_LADDER_SUITE(montgomery576_kernels, Compact, Compact);
}  // namespace gpucrypt
