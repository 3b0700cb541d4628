// Stages that raise every item of a group to one exponent, modulo one modulus.
#pragma once

#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/tensor.hpp"
#include "kernels/launch/batch.hpp"
#include "kernels/power/m_ary.hpp"

namespace gpucrypt {

/// A group's constants start with one of these for each part of the grid.
struct PowerConstants {
  SharedModulus modulus;
  SharedNumber<> one;  ///< In the multiplier's form: its radix, modulo the modulus.
  SharedExponent exponent;
  int fold_matrix_offset;  ///< In bytes from the start of this struct.

  GC_HD const Quad* fold_matrix() const {
    return as_quads(reinterpret_cast<const Byte*>(this) + fold_matrix_offset);
  }
};

/// The scratch starts with one residue for each part and item, which these stages replace by its power.
GC_HD Quad* residue_of(const Batch& batch, int part, int item, int limbs) {
  return as_quads(batch.scratch) + (static_cast<std::size_t>(part) * batch.capacity + item) * (limbs / 4);
}

struct PowerParameters {
  int lanes;
  int parts;
  int window;
  int indexed;  ///< Nonzero to read only the table entry that is needed, which is not constant-time.

  /// The residues, and then the tables: 2^window numbers for each part.
  constexpr std::size_t scratch_bytes(int limbs) const {
    return static_cast<std::size_t>(parts) * limbs * kLimbBytes << window;
  }

  GC_HD const PowerConstants& constants(const Batch& batch, const Thread& thread) const {
    return (&batch.constants<PowerConstants>(thread.block_start() / lanes))[thread.part];
  }

  template <class Multiplier>
  GC_HD void raise(const Multiplier& multiplier, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const PowerConstants& shared = constants(batch, thread);
    const std::size_t slot = static_cast<std::size_t>(thread.part) * batch.capacity * lanes + thread.index;
    Quad* const residue = as_quads(batch.scratch) + slot * kQuadsOf<K>;
    const PowerTable<K> table(residue_of(batch, parts, 0, K * lanes), slot, window);
    store(residue, power_m_ary(multiplier, load<K>(residue), shared.exponent.bits, table, [&](int bit) {
            const Limb digit = shared.exponent.digit(bit, window);
            const Uint<K> one = shared.one.part<K>(thread.index & (lanes - 1));
            return indexed != 0 ? table.pick_vartime(digit, one) : table.pick(digit, one);
          }));
  }
};

template <int K>
struct CiosPower : PowerParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    raise(Cios<K>(Lanes(lanes), constants(batch, thread).modulus), batch, thread);
  }
};

template <int N>
struct TensorPower : PowerParameters {
  static constexpr int kBlockThreads = kGpuTileItems;
  static constexpr int kBlocksPerSm = N <= 32 ? 4 : N <= 48 ? 3 : 2;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const PowerConstants& shared = constants(batch, thread);
    raise(Tensor<N>(thread, shared.modulus, shared.fold_matrix()), batch, thread);
  }
};

}  // namespace gpucrypt
