// The RSA public operation on big-endian octet strings, in two stages:
//
//     RsaRaise or RsaRaiseOnTensor: x^(e - 1) -> RsaPublic: that times x, reduced
//
// R is the radix of the last stage's `Cios`, and F that of the first stage's multiplier. Secret: x.
#pragma once

#include "kernels/power/shared_power.hpp"

namespace gpucrypt {

struct RsaPublicConstants {
  SharedModulus n;
  SharedNumber<> weight;  ///< F^(e - 2) R^2 mod n.
  SharedExponent e;       ///< Odd and at least 3; `bits` is its exact length.
  int matrix_offset;      ///< Of a tensor multiplier, in bytes from the start of this struct.
};

/// Leaves x^(e - 1) / F^(e - 2) as the item's first residue. Each product divides by F, and the weight makes
/// up for all of them at once, so x need not enter the multiplier's form.
struct RsaRaising {
  int lanes;
  int key_offset;  ///< Of the `RsaPublicConstants` among the group's.
  int of_output;   ///< Nonzero if x is the item's output, and else it is the input.

  GC_HD const RsaPublicConstants& key_of(const Batch& batch, const Thread& thread) const {
    const Byte* const constants = &batch.constants<Byte>(thread.block_start() / lanes);
    return *reinterpret_cast<const RsaPublicConstants*>(constants + key_offset);
  }

  template <class Multiplier>
  GC_HD void raise(const Multiplier& mod_n, const Batch& batch, const Thread& thread) const {
    constexpr int K = Multiplier::Value::kLimbs;
    const SharedExponent& e = key_of(batch, thread).e;
    GC_VERIFY(e.is_public_exponent() && batch.input_bytes == batch.output_bytes);
    const int item = thread.index / lanes;
    const int rank = thread.index & (lanes - 1);
    const Byte* const octets = of_output != 0 ? batch.output(item) : batch.input(item);
    const auto x = [&] { return load_octets<K>(octets, batch.input_bytes, K * rank); };

    Uint<K> power = x();
    GC_ROLLED
    for (int bit = e.bits - 2; bit >= 0; --bit) {
      power = mod_n.square(power);
      if (bit > 0 && e.digit(bit, 1) != 0) power = mod_n.multiply(power, x());
    }
    store(residue_of(batch, 0, item, K * lanes) + rank * kQuadsOf<K>, power);
  }
};

template <int K>
struct RsaRaise : RsaRaising {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    raise(Cios<K>(Lanes(lanes), key_of(batch, thread).n), batch, thread);
  }
};

template <class Multiplier>
struct RsaRaiseOnTensor : RsaRaising {
  static constexpr int kBlockThreads = kGpuTileItems;
  static constexpr int kBlocksPerSm = 2;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const RsaPublicConstants& key = key_of(batch, thread);
    const Quad* const matrix = as_quads(reinterpret_cast<const Byte*>(&key) + key.matrix_offset);
    raise(Multiplier(thread, key.n, matrix), batch, thread);
  }
};

/// Returns x^e mod n, reduced, once the first stage has run on x.
template <int K>
GC_HD Uint<K> finish_public_power(const Cios<K>& mod_n, const RsaPublicConstants& key, const Uint<K>& x,
                                  const Batch& batch, int item) {
  const int rank = mod_n.lanes().rank();
  Uint<K> power = load<K>(residue_of(batch, 0, item, K * mod_n.lanes().size()) + rank * kQuadsOf<K>);
  GC_ROLLED
  for (int i = 0; i < 2; ++i) power = mod_n.multiply(power, i == 0 ? x : key.weight.part<K>(rank));
  return power;
}

template <int K>
struct RsaPublic {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;
  int lanes;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<RsaPublicConstants>(thread.block_start() / lanes);
    const Cios<K> mod_n(Lanes(lanes), key.n);
    const int first = K * mod_n.lanes().rank();
    const Uint<K> x = load_octets<K>(batch.input(item), batch.input_bytes, first);
    GC_VERIFY(mod_n.is_reduced(x));
    store_octets(batch.output(item), batch.output_bytes, finish_public_power(mod_n, key, x, batch, item),
                 first);
    if (first == 0) batch.statuses[item] = Status::ok;
  }
};

}  // namespace gpucrypt
