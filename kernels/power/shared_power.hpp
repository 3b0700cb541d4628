// The exponentiation stages, for an exponent and a modulus that a group shares or that each item brings.
#pragma once

#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/tensor.hpp"
#include "kernels/power/power_table.hpp"
#include "kernels/stage/batch.hpp"

namespace gpucrypt {

/// A group's constants start with one of these for each part of the grid.
struct PowerConstants {
  SharedModulus modulus;
  SharedNumber<> one;  ///< In the multiplier's form: its radix, modulo the modulus.
  SharedExponent exponent;
  SharedExponent public_exponent;  ///< Only for blinding, where `exponent` is one less than its inverse.
  int matrices_offset;             ///< In bytes from the start of this struct.

  GC_HD const Quad* matrices() const {
    return as_quads(reinterpret_cast<const Byte*>(this) + matrices_offset);
  }
};

/// The scratch starts with one residue for each part and item, which these stages replace by its power.
GC_HD Quad* residue_of(const Batch& batch, int part, int item, int limbs) {
  GC_VERIFY(is_within(item, 0, batch.capacity - 1) && limbs % 4 == 0);
  return as_quads(batch.scratch) + (static_cast<std::size_t>(part) * batch.capacity + item) * (limbs / 4);
}

/// Returns the sum of residue * weight / R over an item's parts: Gauss's form of the Chinese remainder
/// theorem. A weight is a multiple of the other parts' moduli, so any multiple of its own that is left in a
/// residue vanishes. That makes this the full reduction too, for moduli of any number, order and length.
template <int K>
GC_HD Uint<K> join_residues(const Cios<K>& ring, const SharedNumber<>* weights, int parts, int residue_limbs,
                            const Batch& batch, int item) {
  const int rank = ring.lanes().rank();
  GC_VERIFY(residue_limbs <= K * ring.lanes().size());
  Uint<K> sum{};
  GC_ROLLED
  for (int part = 0; part < parts; ++part) {
    const Uint<K> residue =
        load_within<K>(residue_of(batch, part, item, residue_limbs), residue_limbs, rank * K);
    sum = ring.add(sum, ring.multiply(residue, weights[part].template part<K>(rank)));
  }
  return sum;
}

struct PowerParameters {
  int lanes;
  int parts;
  int window;
  int indexed;  ///< Nonzero to read only the table entry that is needed, which is not constant-time.

  int own_exponent;  ///< Nonzero if each item's input starts with its exponent.
  int own_modulus;   ///< Nonzero if each item's modulus and `one` follow the residues, as two more parts.
  int blinded;       ///< Nonzero if a random r for each residue follows them, as further parts. Only for RSA.

  GC_HD constexpr int parts_before_tables() const {
    return parts + (own_modulus != 0 ? 2 : 0) + (blinded != 0 ? parts : 0);
  }

  GC_HD constexpr TableShape table_shape() const { return {window, blinded != 0}; }
  GC_HD constexpr int table_entries() const {
    return table_shape().first_slot() + (indexed != 0 ? 0 : kTableSlots);
  }

  /// A part of the scratch, and the entry of the table that it goes to.
  struct Start {
    int part;
    int entry;
  };

  /// What `power_m_ary` starts from: first 1, which has no part, and last its `x`.
  GC_HD int starting_entries() const { return blinded != 0 ? 3 : 2; }
  GC_HD Start starting_entry(int i, int part) const {
    if (i == 2) return {parts + part, 1};
    return {part, i == 1 && blinded != 0 ? table_shape().unblinder() : i};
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

  GC_HD Limb digit_of_item(const Batch& batch, const PowerConstants& shared, int index, int item) const {
    const Limb* const exponent =
        own_exponent != 0 ? reinterpret_cast<const Limb*>(batch.input(item)) : shared.exponent.limbs;
    return digit_of(exponent, index * window, window);
  }

  /// Digit `index` of the exponent that lane `owner` of the thread's warp works on.
  GC_HD Limb digit(const Batch& batch, const Thread& thread, int index, int owner = warp::lane()) const {
    return digit_of_item(batch, constants(batch, thread), index,
                         (thread.index - warp::lane() + owner) / lanes);
  }

  /// Returns the power of the thread's residue, which has `limbs` limbs. `enter` gives the thread's share of
  /// such a number in the multiplier's form.
  template <class Multiplier, class Enter>
  GC_HD auto power(const Multiplier& multiplier, const Batch& batch, const Thread& thread, int limbs,
                   Enter enter) const {
    const std::size_t place = static_cast<std::size_t>(thread.part) * batch.capacity * lanes + thread.index;
    const PowerTable<Multiplier::Value::kLimbs> table(residue_of(batch, parts_before_tables(), 0, limbs),
                                                      place, table_shape(), table_entries());
    typename Multiplier::Value x;
    GC_ROLLED
    for (int i = 0; i < starting_entries(); ++i) {
      const Start start = starting_entry(i, thread.part);
      x = enter(i == 0 ? one(batch, thread, limbs)
                       : residue_of(batch, start.part, thread.index / lanes, limbs));
      table.put(start.entry, x);
    }

    const int count = digits(batch, thread);
    const PowerSchedule schedule(table_shape(), count, constants(batch, thread).public_exponent);
    return power_m_ary(multiplier, x, schedule, table, [&](int index) -> int {
      if (indexed != 0) return digit(batch, thread, index);
      const int slot = (count - 1 - index) % kTableSlots;
      if (slot == 0) {
        const int ahead = index > warp::lane() ? index - warp::lane() : 0;
        table.fill_slots([&](int owner) { return digit(batch, thread, ahead, owner); });
      }
      return table.slot(slot);
    });
  }

  /// For a multiplier whose values are ordinary limbs.
  template <class Multiplier>
  GC_HD void raise(const Multiplier& multiplier, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const int share = (thread.index & (lanes - 1)) * kQuadsOf<K>;
    const Uint<K> result = power(multiplier, batch, thread, K * lanes,
                                 [=](const Quad* number) { return load<K>(number + share); });
    store(residue_of(batch, thread.part, thread.index / lanes, K * lanes) + share, result);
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
    GC_VERIFY(own_modulus == 0 && lanes == 1);
    raise(Tensor<N>(thread, shared.modulus, shared.matrices()), batch, thread);
  }
};

}  // namespace gpucrypt
