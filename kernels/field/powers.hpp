// Inverses, and square roots as powers whose exponents are parts of the public prime.
#pragma once

#include "kernels/field/field.hpp"
#include "kernels/field/inversion.hpp"

namespace gpucrypt {

/// Returns base^(exponent >> first_bit), four bits at a time. Secret: base. Public: the exponent.
template <PrimeField F, class Element = typename F::Element>
GC_HD_NOINLINE Element field_power(F f, Element base, const Uint<F::kLimbs>& exponent, int first_bit) {
  Element powers[16];
  Element result = powers[0] = f.one();
  GC_ROLLED
  for (int i = 1; i < 16; ++i) powers[i] = f.mul(powers[i - 1], base);

  int top = F::kLimbs - 1;
  while (top > 0 && exponent[top] == 0) --top;
  GC_ROLLED
  for (int end = kLimbBits * (top + 1); end > first_bit; end -= 4) {
    const int width = end - first_bit < 4 ? end - first_bit : 4;
    const int start = end - width;
    GC_ROLLED
    for (int i = 0; i < width; ++i) result = f.sqr(result);
    const Limb digit = exponent[start / kLimbBits] >> start % kLimbBits & ((1U << width) - 1);
    if (digit != 0) result = f.mul(result, powers[digit]);
  }
  return result;
}

/// Returns 1/a, and zero for zero.
template <PrimeField F>
GC_HD typename F::Element invert(const F& f, const Uint<F::kLimbs>& prime, const typename F::Element& a) {
  return f.from_limbs(division_steps::inverse(f.to_limbs(a), prime));
}

/// For p - 1 = q 2^s with q odd.
template <class Element>
struct RootOfUnity {
  Element value;    ///< Of order 2^s.
  int two_adicity;  ///< s.
};

/// Returns w with a w^2 = 1 if a is a square other than zero, and else anything: the caller checks.
///
/// Tonelli and Shanks: w starts as a^((q - 1) / 2), which leaves an error a w^2 whose order is a power of
/// two, and each root of unity that w is multiplied by lowers that order.
template <PrimeField F, class Element = typename F::Element>
GC_HD Element inverse_square_root_vartime(const F& f, const Uint<F::kLimbs>& prime,
                                          RootOfUnity<Element> unity, const Element& a) {
  GC_VERIFY(unity.two_adicity >= 1);
  Element w = field_power(f, a, prime, unity.two_adicity + 1);
  while (true) {
    Element error = f.mul(a, f.sqr(w));
    int log_order = 0;
    for (; !same_element(f, error, f.one()).reveal(); error = f.sqr(error)) {
      if (++log_order == unity.two_adicity) return w;
    }
    if (log_order == 0) return w;
    for (; unity.two_adicity > log_order + 1; --unity.two_adicity) unity.value = f.sqr(unity.value);
    w = f.mul(w, unity.value);
  }
}

/// Inverts `count` elements with one inversion and three multiplications each (Montgomery's trick).
///   get(i)              returns element i, twice
///   stash(i)            is room for one element, with `get` and `put`
///   use(i, inverse, z)  is called last to first; if z is set, element i was zero and has no inverse
template <PrimeField F, class Get, class Stash, class Use>
GC_HD void invert_together(const F& f, const Uint<F::kLimbs>& prime, int count, Get get, Stash stash,
                           Use use) {
  using Element = typename F::Element;
  Element product = f.one();
  GC_ROLLED
  for (int i = 0; i < count; ++i) {
    stash(i).put(product);
    const Element a = get(i);
    product = choose(f.is_zero(a), product, f.mul(product, a));
  }
  Element inverse = invert(f, prime, product);
  GC_ROLLED
  for (int i = count - 1; i >= 0; --i) {
    const Element a = get(i);
    const Mask zero = f.is_zero(a);
    const Element inverse_of_a = f.mul(inverse, stash(i).template get<Element>());
    inverse = choose(zero, inverse, f.mul(inverse, a));
    use(i, inverse_of_a, zero);
  }
  GC_VERIFY(same_element(f, inverse, f.one()).reveal());
}

}  // namespace gpucrypt
