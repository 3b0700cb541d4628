// The bases and constants of the multiplier in kernels/rns/multiplier.hpp, whose notation this follows.
#pragma once

#include <gmpxx.h>

#include <vector>

#include "kernels/rns/layout.hpp"

namespace gpucrypt {

class RnsSystem {
 public:
  /// Takes the largest primes that the layout admits. Throws if they make a base too short.
  explicit RnsSystem(const RnsLayout& layout);

  /// M or N.
  const mpz_class& product(RnsBase base) const { return products_[base]; }

  /// Base M has no residue 0, and 1 for that modulus.
  const std::vector<Limb>& moduli(RnsBase base) const { return moduli_[base]; }

  /// B, which no number reaches.
  mpz_class bound() const { return mpz_class(2 * layout_.byte_sum()) << layout_.bits; }

  /// What a number is multiplied by as it enters and leaves in limbs.
  mpz_class radix() const {
    return layout_.digits == 1 ? product(kBaseM) : product(kBaseM) * product(kBaseM);
  }

  /// Fills `layout.quads()` zeroed quads. Needs `p` odd, coprime to M, and of at most `layout.bits` bits.
  /// With two digits it must be coprime to N too.
  void write_constants(const mpz_class& p, Byte* constants) const;

 private:
  void write_moduli(const mpz_class& p, Byte* constants) const;
  void write_matrix_to_m(Byte* constants) const;
  void write_matrix_to_n(const mpz_class& p, Byte* constants) const;
  void write_scales(Byte* constants) const;
  void write_weights(const mpz_class& p, Byte* constants) const;

  /// Stores the two halves of an entry.
  void put(Byte* constants, RnsBase base, int k, int residue, Limb a, Limb b) const;

  RnsLayout layout_;
  std::vector<Limb> moduli_[2];
  mpz_class products_[2] = {1, 1};
};

}  // namespace gpucrypt
