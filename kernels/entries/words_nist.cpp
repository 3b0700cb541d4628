#include "kernels/curve/define_suite.hpp"
#include "kernels/field/word_field.hpp"
#include "kernels/map/define_map.hpp"
#include "kernels/map/sswu.hpp"

namespace gpucrypt {
using P256InWords = Weierstrass<WordFieldP256, CoefficientA::minus_three>;
using P521InWords = Weierstrass<WordFieldP521, CoefficientA::minus_three>;
GC_WORD_SUITE(p256_word_kernels, P256InWords);
GC_WORD_SUITE(p521_word_kernels, P521InWords);

GC_IN_WORDS(P256Sswu, P256SswuOver<WordFieldP256>);
GC_PROJECTIVE_MAP(InWords<P256Sswu>);
GC_IN_WORDS(P521Sswu, P521SswuOver<WordFieldP521>);
GC_PROJECTIVE_MAP(InWords<P521Sswu>);
}  // namespace gpucrypt
