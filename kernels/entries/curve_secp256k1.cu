#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/split_scalars.hpp"
#include "kernels/curve/weierstrass.hpp"
#include "kernels/field/folded_field.hpp"

namespace gpucrypt {
using Tuned = Weierstrass<Secp256k1Field, CoefficientA::zero>;
using Compact = Weierstrass<OutOfLine<Secp256k1Field>, CoefficientA::zero>;
GC_TABLE_SUM(Tuned, Compact);
GC_GROUP_SUITE(secp256k1_kernels, Tuned, Compact);
GC_ENTRY(Suite<Tuned, Compact>::Stage<ListOverOneZ>);
GC_ENTRY(SplitScalars);
}  // namespace gpucrypt
