#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/edwards.hpp"
#include "kernels/field/montgomery_field.hpp"

namespace gpucrypt {
using Compact = Edwards<OutOfLine<MontgomeryField<18>>>;
GC_GROUP_SUITE(edwards576_kernels, Compact, Compact);
}  // namespace gpucrypt
