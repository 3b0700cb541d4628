// The exponentiation stages, for an exponent and a modulus that a group shares or that each item brings.
#pragma once

#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/tensor.hpp"
#include "kernels/power/m_ary.hpp"
#include "kernels/stage/batch.hpp"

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

  int own_exponent;  ///< Nonzero if each item's input starts with its exponent.
  int own_modulus;   ///< Nonzero if each item's modulus and `one` follow the residues, as two more parts.

  GC_HD constexpr int parts_before_tables() const { return parts + (own_modulus != 0 ? 2 : 0); }

  GC_HD constexpr TableShape table_shape() const { return {window, indexed == 0}; }

  /// Those parts, and then the tables.
  constexpr std::size_t scratch_bytes(int limbs) const {
    return static_cast<std::size_t>(parts_before_tables() + parts * table_shape().entries()) * limbs *
           kLimbBytes;
  }

  GC_HD const PowerConstants& constants(const Batch& batch, const Thread& thread) const {
    return (&batch.constants<PowerConstants>(thread.block_start() / lanes))[thread.part];
  }

  GC_HD const Quad* modulus(const Batch& batch, const Thread& thread, int limbs) const {
    return own_modulus != 0 ? residue_of(batch, parts, thread.index / lanes, limbs)
                            : as_quads(constants(batch, thread).modulus.value.limbs);
  }

  GC_HD const Quad* one(const Batch& batch, const Thread& thread, int limbs) const {
    return own_modulus != 0 ? residue_of(batch, parts + 1, thread.index / lanes, limbs)
                            : as_quads(constants(batch, thread).one.limbs);
  }

  GC_HD int digits(const Batch& batch, const Thread& thread) const {
    return divide_up(constants(batch, thread).exponent.bits, window);
  }

  /// Digit `index` of the exponent that lane `owner` of the thread's warp works on.
  GC_HD Limb digit(const Batch& batch, const Thread& thread, int index, int owner = warp::lane()) const {
    const int item = (thread.index - warp::lane() + owner) / lanes;
    const Limb* const exponent = own_exponent != 0 ? reinterpret_cast<const Limb*>(batch.input(item))
                                                   : constants(batch, thread).exponent.limbs;
    return digit_of(exponent, index * window, window);
  }

  template <class Multiplier>
  GC_HD void raise(const Multiplier& multiplier, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const std::size_t place = static_cast<std::size_t>(thread.part) * batch.capacity * lanes + thread.index;
    Quad* const residue = as_quads(batch.scratch) + place * kQuadsOf<K>;
    const PowerTable<K> table(residue_of(batch, parts_before_tables(), 0, K * lanes), place, table_shape());
    table.put(0, load<K>(one(batch, thread, K * lanes) + (thread.index & (lanes - 1)) * kQuadsOf<K>));

    const int count = digits(batch, thread);
    store(residue, power_m_ary(multiplier, load<K>(residue), count, table, [&](int index) {
            if (indexed != 0) return table.get(digit(batch, thread, index));
            const int slot = (count - 1 - index) % TableShape::kSlots;
            if (slot == 0) {
              const int ahead = index > warp::lane() ? index - warp::lane() : 0;
              table.fill_slots([&](int owner) { return digit(batch, thread, ahead, owner); });
            }
            return table.slot(slot);
          }));
  }

  /// `raise` with a multiplier that needs nothing but its lanes and the modulus.
  template <class Multiplier, class Group>
  GC_HD void raise_on(const Group& group, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const Uint<K> part = load<K>(modulus(batch, thread, K * lanes) + group.rank() * kQuadsOf<K>);
    raise(Multiplier(group, part), batch, thread);
  }
};

template <int K>
struct CiosPower : PowerParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;
  static constexpr bool kAnyBlockSize = true;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    raise_on<Cios<K>>(Lanes(lanes), batch, thread);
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
