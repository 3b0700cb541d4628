// What the point formulas ask of a prime field. Everything is constant-time in the elements.
#pragma once

#include <concepts>

#include "kernels/bignum/aggregate.hpp"

namespace gpucrypt {

/// The counts in the rules of `PrimeField`, in tight elements.
namespace headroom {
inline constexpr int kTerms = 4;
inline constexpr int kAddedInFactor = 3;
inline constexpr int kSubtracted = 2;
}  // namespace headroom

/// The factors of `mul_small` are below this.
inline constexpr Limb kSmallFactorBound = 1U << 17;

/// An `Element` is opaque: plain limbs in any representation, with all limbs zero standing for zero.
///
/// `add` and `sub` need not reduce. Every other operation returns a *tight* element, and the formulas keep
/// to these rules, which a field that does not reduce must have the headroom for:
///   - what they store, and what they carry from one formula to the next, is tight;
///   - any operand is a sum or difference of at most four tight elements;
///   - in a factor of `mul`, `sqr` or `mul_small`, at most three of those have a plus sign;
///   - what `sub` takes away is a sum, never a difference, of at most two.
///
/// Some operations are optional: `half(a)`, which Weierstrass curves need; `mul_small(a, factor)`, which
/// spares the ladder on Montgomery curves a multiplication; and `mul_less` (below).
template <class F>
concept PrimeField = requires(const F f, const typename F::Constants constants, typename F::Element a,
                              Uint<F::kLimbs> n) {
  { F::constants_for(n) } -> std::same_as<typename F::Constants>;  // on the host, from the prime
  F(constants);                                                    // keeps a reference at most
  { f.from_limbs(n) } -> std::same_as<decltype(a)>;                // needs no more bits than the prime has
  { f.to_limbs(a) } -> std::same_as<decltype(n)>;                  // below the prime
  { f.one() } -> std::same_as<decltype(a)>;
  { f.add(a, a) } -> std::same_as<decltype(a)>;
  { f.sub(a, a) } -> std::same_as<decltype(a)>;
  { f.tighten(a) } -> std::same_as<decltype(a)>;
  { f.mul(a, a) } -> std::same_as<decltype(a)>;
  { f.sqr(a) } -> std::same_as<decltype(a)>;
  { f.is_zero(a) } -> std::same_as<Mask>;
};

/// A field in words of 64 bits. Only a CPU runs it, where lanes gain nothing by working together.
template <class F>
concept FieldInWords = requires {
  requires F::kInWords;
};

/// The same field with its long operations as calls, so that a kernel holds one copy of each.
template <PrimeField F>
class OutOfLine : public F {
 public:
  using Element = typename F::Element;
  using Limbs = Uint<F::kLimbs>;

  GC_HD explicit OutOfLine(const typename F::Constants& constants) : F(constants) {}

  GC_HD Element mul(const Element& a, const Element& b) const { return call_mul(*this, a, b); }
  GC_HD Element sqr(const Element& a) const { return call_sqr(*this, a); }
  GC_HD Element from_limbs(const Limbs& n) const { return call_from_limbs(*this, n); }
  GC_HD Limbs to_limbs(const Element& a) const { return call_to_limbs(*this, a); }

  void mul_less() = delete;  // it would be inlined

 private:
  // Arguments go by value, which keeps them in registers.
  static GC_HD_NOINLINE Element call_mul(F f, Element a, Element b) { return f.mul(a, b); }
  static GC_HD_NOINLINE Element call_sqr(F f, Element a) { return f.sqr(a); }
  static GC_HD_NOINLINE Element call_from_limbs(F f, Limbs n) { return f.from_limbs(n); }
  static GC_HD_NOINLINE Limbs call_to_limbs(F f, Element a) { return f.to_limbs(a); }
};

/// Returns a b - c d, tight. A field that has its own form of this reduces only once.
template <PrimeField F, class Element = typename F::Element>
GC_HD Element mul_less(const F& f, const Element& a, const Element& b, const Element& c, const Element& d) {
  if constexpr (requires { f.mul_less(a, b, c, d); }) {
    return f.mul_less(a, b, c, d);
  } else {
    return f.tighten(f.sub(f.mul(a, b), f.mul(c, d)));
  }
}

/// The same for a b - c^2.
template <PrimeField F, class Element = typename F::Element>
GC_HD Element mul_less(const F& f, const Element& a, const Element& b, const Element& c) {
  if constexpr (requires { f.mul_less(a, b, c); }) {
    return f.mul_less(a, b, c);
  } else {
    return f.tighten(f.sub(f.mul(a, b), f.sqr(c)));
  }
}

/// Returns -a, tight.
template <PrimeField F>
GC_HD typename F::Element negate(const F& f, const typename F::Element& a) {
  return f.tighten(f.sub({}, a));
}

template <PrimeField F>
GC_HD Mask same_element(const F& f, const typename F::Element& a, const typename F::Element& b) {
  return f.is_zero(f.sub(a, b));
}

}  // namespace gpucrypt
