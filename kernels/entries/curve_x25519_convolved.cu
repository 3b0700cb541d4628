#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/montgomery.hpp"
#include "kernels/field/convolved_field.hpp"
#include "kernels/field/generated/fe25519.hpp"

namespace gpucrypt {
using Tuned = MontgomeryCurve<ConvolvedField<fe25519_field>>;
using Compact = MontgomeryCurve<OutOfLine<ConvolvedField<fe25519_field>>>;
GC_LADDER_SUITE(x25519_convolved_kernels, Tuned, Compact);
}  // namespace gpucrypt
