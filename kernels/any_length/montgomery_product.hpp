// The stages that do modmul and montmul in registers, for an odd modulus and operands below it.
#pragma once

#include "kernels/any_length/layout.hpp"
#include "kernels/bignum/cios.hpp"
#include "kernels/bignum/fios.hpp"
#include "kernels/bignum/sos.hpp"

namespace gpucrypt {

struct ProductParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  BigintLayout layout;
  int lanes;

  /// The multiplier divides by its own radix. For modmul one factor first takes on that radix; for montmul,
  /// whose radix goes by the modulus, it moves up by the limbs that the modulus leaves empty.
  template <class Multiplier, class Group>
  GC_HD void compute(const Group& group, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const int item = thread.index / lanes;
    const int rank = group.rank();
    const BigintLayout::Operands in = layout.operands(batch.input(item));
    Uint<K> modulus = in.modulus.part<K>(rank);
    if (rank == 0) modulus[0] |= 1;  // a padding item has zero
    const Multiplier multiplier(group, modulus);
    GC_VERIFY(item >= batch.items || in.modulus.bit(0) == 1);
    GC_VERIFY(multiplier.is_reduced(in.a.part<K>(rank)));
    GC_VERIFY(multiplier.is_reduced(in.b.part<K>(rank)));
    const int bits = in.modulus.limb(0) != 0 ? in.modulus.length_vartime() : multiplier.radix_bits();

    Uint<K> factor;
    if (layout.op == BigintOp::montmul) {
      factor =
          in.a.bits_from<K>(kLimbBits * K * rank - (multiplier.radix_bits() - round_up(bits, kLimbBits)));
    } else {
      factor =
          multiplier.multiply(in.a.part<K>(rank), radix_squared_of(multiplier, radix_of(multiplier, bits)));
    }
    store_within(as_quads(batch.output(item)), layout.limbs, K * rank,
                 multiplier.multiply(factor, in.b.part<K>(rank)));
    if (rank == 0) batch.statuses[item] = Status::ok;
  }
};

template <int N>
struct FiosProduct : ProductParameters {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    compute<Fios<N>>(OneLane{}, batch, thread);
  }
};

template <int K>
struct CiosProduct : ProductParameters {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    compute<Cios<K>>(Lanes(lanes), batch, thread);
  }
};

template <int K>
struct SosProduct : ProductParameters {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    compute<Sos<K>>(Lanes(lanes), batch, thread);
  }
};

}  // namespace gpucrypt
