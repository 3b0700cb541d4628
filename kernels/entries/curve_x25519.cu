#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/montgomery.hpp"
#include "kernels/field/folded_field.hpp"

namespace gpucrypt {
using Tuned = MontgomeryCurve<Curve25519Field>;
using Compact = MontgomeryCurve<OutOfLine<Curve25519Field>>;
GC_LADDER_SUITE(x25519_kernels, Tuned, Compact);
}  // namespace gpucrypt
