#include "kernels/curve/define_suite.hpp"
#include "kernels/field/word_field.hpp"
#include "kernels/map/define_map.hpp"
#include "kernels/map/sswu.hpp"

namespace gpucrypt {
GC_WORD_SUITE(weierstrass256_word_kernels, Weierstrass<WordField<8>>);
GC_WORD_SUITE(weierstrass384_word_kernels, Weierstrass<WordField<12>>);
GC_WORD_SUITE(weierstrass576_word_kernels, Weierstrass<WordField<18>>);

GC_IN_WORDS(P384Sswu, P384SswuOver<WordField<12>>);
GC_PROJECTIVE_MAP(InWords<P384Sswu>);
GC_IN_WORDS(Secp256k1Sswu, Secp256k1SswuOver<WordField<8>>);
GC_PROJECTIVE_MAP(InWords<Secp256k1Sswu>);
}  // namespace gpucrypt
