#include "kernels/curve/define_suite.hpp"
#include "kernels/curve/edwards.hpp"
#include "kernels/curve/montgomery.hpp"
#include "kernels/field/word_field.hpp"

namespace gpucrypt {
GC_LADDER_SUITE(montgomery256_word_kernels, MontgomeryCurve<WordField<8>>, MontgomeryCurve<WordField<8>>);
GC_LADDER_SUITE(montgomery576_word_kernels, MontgomeryCurve<WordField<18>>, MontgomeryCurve<WordField<18>>);
GC_WORD_SUITE(edwards256_word_kernels, Edwards<WordField<8>>);
GC_WORD_SUITE(edwards576_word_kernels, Edwards<WordField<18>>);
}  // namespace gpucrypt
