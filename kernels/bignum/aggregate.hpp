// Treats a struct that is made of limbs, such as a field element or a point, as its limbs.
#pragma once

#include "kernels/bignum/uint.hpp"

namespace gpucrypt {

template <class T>
using LimbsOf = Uint<sizeof(T) / kLimbBytes>;

template <class T>
GC_HD LimbsOf<T> flatten(const T& value) {
  return __builtin_bit_cast(LimbsOf<T>, value);
}

template <class T>
GC_HD T unflatten(const LimbsOf<T>& limbs) {
  return __builtin_bit_cast(T, limbs);
}

/// `select` for any such struct.
template <class T>
GC_HD T choose(Mask condition, const T& if_true, const T& if_false) {
  return unflatten<T>(select(condition, flatten(if_true), flatten(if_false)));
}

}  // namespace gpucrypt
