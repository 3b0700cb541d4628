// Plans the exponentiation stage for each multiplier.
#pragma once

#include <functional>

#include "core/plumbing/support/integer.hpp"
#include "kernels/power/comb.hpp"
#include "kernels/stage/program.hpp"

namespace gpucrypt {

/// How `Cios` holds numbers of one size class.
struct LaneShape {
  int limbs_per_lane;  ///< 12 or 16.
  int lanes;

  /// The smallest class, from 512 to 8192 bits, that holds `bits`.
  static LaneShape for_bits(int bits);

  int limbs() const { return limbs_per_lane * lanes; }
  Integer radix() const { return power_of_two(kLimbBits * limbs()); }

  /// A step of `Stage<limbs_per_lane>`, whose members are `members`.
  template <template <int> class Stage, class... Members>
  Step step(int parts, Members... members) const {
    const Grid grid{.threads_per_item = lanes, .parts = parts};
    return limbs_per_lane == 12 ? make_step(Stage<12>{members...}, grid)
                                : make_step(Stage<16>{members...}, grid);
  }
};

/// A multiplier at one size, as the stages around an exponentiation need to know it.
struct PowerMethod {
  LaneShape residue;            ///< The size of a residue in the scratch.
  Integer radix;                ///< A residue is its number times this.
  int table_growth = 1;         ///< An entry of the table is at most this many residues long.
  std::size_t table_bytes = 0;  ///< For a table whose size does not follow from its entries.

  /// Only the multipliers on the tensor cores have matrices.
  std::size_t matrix_bytes = 0;
  std::function<void(const Integer& modulus, Byte* matrix)> write_matrix;

  /// `lanes` is the method's to fill in. Only `cios` and `tensor` have a comb.
  std::function<Step(PowerParameters)> step;
  std::function<Step(CombParameters)> comb_step;

  static constexpr int kMaxTensorBits = 4096;
  static constexpr int kMaxRnsWindow = 5;

  static PowerMethod cios(int modulus_bits);
  static PowerMethod sos(int modulus_bits);
  static PowerMethod tensor(int modulus_bits);

  /// CIOS products and SOS squarings, with a window of one bit only.
  static PowerMethod binary_cios_sos(int modulus_bits);

  /// Serves only the moduli that `rns_takes`, with windows of up to `kMaxRnsWindow` bits.
  static PowerMethod rns(int modulus_bits);
  static bool rns_takes(int modulus_bits, const Integer& modulus);

  /// `rns` for the square of a number that `rns_of_square_takes`. It is the faster from 2048 bits, and
  /// reaches 8192.
  static PowerMethod rns_of_square(int modulus_bits);
  static bool rns_of_square_takes(int modulus_bits, const Integer& root);

  /// With 1024 bits to a lane: fewer exchanges for each product, but fewer warps to a multiprocessor.
  static PowerMethod long_sos(int lanes);

  /// Needs a modulus of at most 2048 bits, and 4 or 8 lanes.
  static PowerMethod dpf(int modulus_bits, int lanes);

  std::size_t scratch_bytes(const PowerParameters& parameters) const;

  /// Fills in `constants`, and the `matrix_bytes` at `matrix`, which lie later in the same buffer.
  void prepare(PowerConstants& constants, Byte* matrix, const Integer& modulus, const Integer& exponent,
               int public_exponent_bits) const;
};

}  // namespace gpucrypt
