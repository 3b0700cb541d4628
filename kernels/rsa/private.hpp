// The stages of the RSA private operation around its exponentiations:
//
//     RsaSplit -> an exponentiation stage, once for each prime -> RsaCombine -> RsaRaise -> RsaCheck
//
// Below, R is the radix of the `Cios` that a stage uses, and F the radix of the exponentiation's multiplier.
#pragma once

#include "kernels/hash/chacha.hpp"
#include "kernels/power/shared_power.hpp"
#include "kernels/rsa/public.hpp"

namespace gpucrypt {

inline constexpr int kMaxRsaPrimes = 5;

struct RsaPrivateConstants {
  PowerConstants powers[kMaxRsaPrimes];

  /// For each prime p, the numbers R^(j + 1) F mod p one after another, each as long as a residue.
  SharedNumber<2 * kMaxModulusLimbs> chunk_weights[kMaxRsaPrimes];

  /// For each prime p, the multiple of n / p below n that is R / F modulo p.
  SharedNumber<> crt_weights[kMaxRsaPrimes];

  RsaPublicConstants public_key;
};

/// Cuts the ciphertext into chunks c_j as long as a prime, and stores c F mod p = sum of c_j R^j F.
/// Also draws the r that blinds it: as long as a residue, and from blocks of the launch's key stream that no
/// other item, prime or lane has.
template <int K>
struct RsaSplit {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;
  int chunks;
  int primes;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<RsaPrivateConstants>(thread.block_start() / lanes);
    const Cios<K> mod_p(Lanes(lanes), key.powers[thread.part].modulus);
    const int rank = mod_p.lanes().rank();
    GC_VERIFY(K <= 16 && primes <= kMaxRsaPrimes && batch.input_bytes <= chunks * lanes * K * kLimbBytes);
    Uint<K> residue{};
    GC_ROLLED
    for (int piece = rank; piece < chunks * lanes + rank; piece += lanes) {
      const Uint<K> chunk = load_octets<K>(batch.input(item), batch.input_bytes, piece * K);
      residue =
          mod_p.add(residue, mod_p.multiply(chunk, key.chunk_weights[thread.part].template part<K>(piece)));
    }
    store(residue_of(batch, thread.part, item, K * lanes) + rank * kQuadsOf<K>, residue);
    store(residue_of(batch, primes + thread.part, item, K * lanes) + rank * kQuadsOf<K>,
          slice<K>(chacha20_block(batch.entropy.limbs, thread.index, thread.part)));
  }
};

/// Writes the message.
template <int K>
struct RsaCombine {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;
  int primes;
  int residue_limbs;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<RsaPrivateConstants>(thread.block_start() / lanes);
    const Cios<K> mod_n(Lanes(lanes), key.public_key.n);
    const int rank = mod_n.lanes().rank();
    GC_VERIFY(primes <= kMaxRsaPrimes);
    const Uint<K> message = join_residues(mod_n, key.crt_weights, primes, residue_limbs, batch, item);
    store_octets(batch.output(item), batch.output_bytes, message, rank * K);
  }
};

/// Reads back the bytes that will leave, and passes them only if m < n and m^e is the ciphertext modulo n.
/// They are a factor of that power, so it fails also if they have changed since the stage before read them.
template <int K>
struct RsaCheck {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const RsaPublicConstants& key =
        batch.constants<RsaPrivateConstants>(thread.block_start() / lanes).public_key;
    const Lanes group(lanes);
    const Cios<K> mod_n(group, key.n);
    const int first = K * group.rank();
    const Uint<K> message = load_octets<K>(batch.output(item), batch.output_bytes, first);
    const Mask in_range = less(group, message, mod_n.modulus());
    const Uint<K> encrypted = finish_public_power(mod_n, key, message, batch, item);
    const Mask same = equal(group, encrypted, load_octets<K>(batch.input(item), batch.input_bytes, first));
    const Limb status = select(in_range & same, Limb(Status::ok), Limb(Status::check_failed));
    if (first == 0) batch.statuses[item] = static_cast<Status>(status);
  }
};

}  // namespace gpucrypt
