// The exponentiation stages whose multipliers compute a whole product before they reduce it.
#pragma once

#include "kernels/bignum/sos.hpp"
#include "kernels/bignum/wide_tensor.hpp"
#include "kernels/power/shared_power.hpp"

namespace gpucrypt {

/// RSA does not use these stages. Telling the compiler so removes the steps of blinding from their loop.
GC_HD PowerParameters never_blinded(PowerParameters parameters) {
  GC_VERIFY(parameters.blinded == 0);
  parameters.blinded = 0;
  return parameters;
}

template <int K>
struct SosPower : PowerParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = K <= 16 ? 4 : 2;
  static constexpr bool kAnyBlockSize = true;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    never_blinded(*this).template raise_on<Sos<K>>(Lanes(lanes), batch, thread);
  }
};

/// One thread to a number, with no exchanges at all.
template <int N>
struct OneLaneSosPower : PowerParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;
  static constexpr bool kAnyBlockSize = true;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    never_blinded(*this).template raise_on<Sos<N, OneLane>>(OneLane{}, batch, thread);
  }
};

struct WideTensorPower : PowerParameters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 2;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const PowerConstants& shared = constants(batch, thread);
    never_blinded(*this).raise(WideTensor(thread, shared.modulus, shared.matrices()), batch, thread);
  }
};

}  // namespace gpucrypt
