#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/edwards.hpp"
#include "kernels/field/folded_field.hpp"

namespace gpucrypt {
using Tuned = CompleteEdwards<Curve25519Field>;
using Compact = CompleteEdwards<OutOfLine<Curve25519Field>>;
GC_TABLE_SUM(Tuned, Compact);
GC_GROUP_SUITE(ed25519_kernels, Tuned, Compact);
GC_ENTRY(LimLee<Compact>);
}  // namespace gpucrypt
