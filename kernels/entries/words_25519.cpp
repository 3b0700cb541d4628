#include "kernels/curve/define_suite.hpp"
#include "kernels/field/word_field_25519.hpp"
#include "kernels/map/define_map.hpp"
#include "kernels/map/elligator2.hpp"
#include "kernels/map/x25519_digest.hpp"

namespace gpucrypt {
GC_LADDER_SUITE(x25519_word_kernels, MontgomeryCurve<WordField25519>, MontgomeryCurve<WordField25519>);
GC_WORD_SUITE(ed25519_word_kernels, CompleteEdwards<WordField25519>);

GC_IN_WORDS(X25519Digest, X25519DigestOver<WordField25519>);
GC_MAP(InWords<X25519Digest>);
GC_IN_WORDS(Elligator2, Elligator2Over<WordField25519>);
GC_PROJECTIVE_MAP(InWords<Elligator2>);
}  // namespace gpucrypt
