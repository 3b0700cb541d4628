#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/montgomery.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {
using Compact = MontgomeryCurve<OutOfLine<MontgomeryField<8>>>;
GC_LADDER_SUITE(montgomery256_kernels, Compact, Compact);
}  // namespace gpucrypt
