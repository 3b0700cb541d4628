// The stages of Paillier's scheme with g = n + 1, around its exponentiations:
//
//     encrypt:  PaillierEnter -> an exponentiation stage, modulo n^2, or p^2 and q^2 -> PaillierSeal
//     refresh:  as encrypt
//     decrypt:  PaillierEnter -> an exponentiation stage, modulo p^2 and q^2         -> PaillierOpen
//     add:      PaillierProduct
//
// Numbers are limbs, least significant first. R is the radix of the `Cios` that a stage uses, and F the radix
// of the exponentiation's multiplier. Secret: the inputs, the outputs and the primes.
#pragma once

#include "kernels/bignum/lane_product.hpp"
#include "kernels/hash/chacha.hpp"
#include "kernels/power/shared_power.hpp"

namespace gpucrypt {

/// The ciphertext shares a factor with n, so nothing encrypts to it.
inline constexpr Status kNotACiphertext = Status::first_of_task;

/// For each modulus of the exponentiation: n^2 alone, or p^2 and q^2.
struct PaillierPowers {
  static constexpr int kMaxChunks = 2;

  PowerConstants powers[2];
  SharedNumber<> chunk_weights[2][kMaxChunks];  ///< R^(j + 1) F.
};

/// An operand x stands for the ciphertext a x + b: a value has a = n and b = 1, and a ciphertext a = 1 and
/// b = 0.
struct PaillierEncryptConstants : PaillierPowers {
  SharedModulus n_squared;
  /// For each modulus m of the exponentiation, the multiple of n^2 / m below n^2 that is R / F modulo m.
  SharedNumber<> crt_weights[2];
  SharedNumber<> slope;   ///< a R^2 mod n^2.
  SharedNumber<> offset;  ///< b R mod n^2.
};

struct PaillierDecryptConstants : PaillierPowers {
  struct Prime {
    SharedNumber<> value;
    SharedNumber<> inverse;  ///< Modulo R.
    SharedNumber<> weight;   ///< The multiple of the other prime q, below n, that is -R / q modulo p.
    SharedNumber<> exit;     ///< R / F mod p^2.
    SharedNumber<> one;      ///< R mod p^2.
    SharedNumber<> step;     ///< p R^2 mod p^2.
  };

  SharedModulus n;
  Prime primes[2];
};

struct PaillierProductConstants {
  SharedModulus n_squared;
  SharedNumber<> weight;  ///< R^terms mod n^2.
};

/// What blinds a decryption modulo p^2: b R, where b = 1 + t p and t is random. Since b^p = 1, the power
/// c^(p - 1) is (c b)^(p - 1) b. On the way to it, the e-th power of c b is c^e (1 + e t p), which is spread
/// evenly over the p numbers that equal c^e modulo p, whoever chose c.
///
/// A launch's stages draw the same t, from blocks of its key stream that no other item, prime or lane has.
template <int K>
GC_HD Uint<K> paillier_blind(const Cios<K>& ring, const Batch& batch, const Thread& thread, int part) {
  static_assert(K <= 16);
  const int rank = ring.lanes().rank();
  const auto& prime =
      batch.constants<PaillierDecryptConstants>(thread.block_start() / ring.lanes().size()).primes[part];
  const Uint<K> t = slice<K>(chacha20_block(batch.entropy.limbs, thread.index, part));
  return ring.add(ring.multiply(t, prime.step.template part<K>(rank)), prime.one.template part<K>(rank));
}

/// Cuts the number that an input starts with into chunks x_j as long as a residue, and stores
/// x F = sum of x_j R^j F for each modulus.
template <int K>
struct PaillierEnter {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;
  int limbs;
  int chunks;
  int blinded;  ///< Nonzero for a decryption.

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<PaillierPowers>(thread.block_start() / lanes);
    const Cios<K> ring(Lanes(lanes), key.powers[thread.part].modulus);
    const int rank = ring.lanes().rank();
    GC_VERIFY(chunks <= PaillierPowers::kMaxChunks && limbs <= chunks * lanes * K);
    Uint<K> residue{};
    GC_ROLLED
    for (int j = 0; j < chunks; ++j) {
      const Uint<K> chunk = load_within<K>(as_quads(batch.input(item)), limbs, K * (j * lanes + rank));
      residue =
          ring.add(residue, ring.multiply(chunk, key.chunk_weights[thread.part][j].template part<K>(rank)));
    }
    if (blinded != 0) residue = ring.multiply(residue, paillier_blind(ring, batch, thread, thread.part));
    store(residue_of(batch, thread.part, item, K * lanes) + rank * kQuadsOf<K>, residue);
  }
};

/// Writes (a x + b) u mod n^2, from the residues u F of the mask and the operand x, which follows r in the
/// input.
template <int K>
struct PaillierSeal {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;
  int parts;
  int residue_limbs;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<PaillierEncryptConstants>(thread.block_start() / lanes);
    const Cios<K> ring(Lanes(lanes), key.n_squared);
    const int rank = ring.lanes().rank();
    const int nonce_bytes = batch.output_bytes / 2;
    const Uint<K> operand = load_within<K>(as_quads(batch.input(item) + nonce_bytes),
                                           (batch.input_bytes - nonce_bytes) / kLimbBytes, K * rank);
    const Uint<K> factor =
        ring.add(ring.multiply(operand, key.slope.part<K>(rank)), key.offset.part<K>(rank));
    const Uint<K> mask = join_residues(ring, key.crt_weights, parts, residue_limbs, batch, item);
    store_within(as_quads(batch.output(item)), batch.output_bytes / kLimbBytes, K * rank,
                 ring.multiply(mask, factor));
    if (rank == 0) batch.statuses[item] = Status::ok;
  }
};

/// Writes the value m. Modulo p^2 the power c^(p - 1) is 1 + l p, with l = -m q mod p, and Gauss's form of
/// the Chinese remainder theorem joins the two l.
///
/// The division by p is a product with 1 / p modulo R, which is below p only if the division is exact. That
/// checks the power: one that went wrong is not 1 modulo p. It is 0 if p divides c.
template <int K>
struct PaillierOpen {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<PaillierDecryptConstants>(thread.block_start() / lanes);
    const Lanes group(lanes);
    const int rank = group.rank();
    Uint<K> value{};
    Limb status = Limb(Status::ok);
    GC_ROLLED
    for (int i = 0; i < 2; ++i) {
      const PaillierDecryptConstants::Prime& prime = key.primes[i];
      const Uint<K> residue = load<K>(residue_of(batch, i, item, K * lanes) + rank * kQuadsOf<K>);
      const Cios<K> ring(group, key.powers[i].modulus);
      Uint<K> power = ring.multiply(ring.multiply(residue, paillier_blind(ring, batch, thread, i)),
                                    prime.exit.part<K>(rank));
      GC_VERIFY(is_below(group, power, key.powers[i].modulus.value.part<K>(rank)));
      const Mask was_zero = subtract_in_place(group, power, single_bit<K>(group, 0));
      const Uint<K> quotient = multiply(group, power, prime.inverse.part<K>(rank)).low;
      const Mask exact = less(group, quotient, prime.value.part<K>(rank));
      status = select(was_zero, Limb(kNotACiphertext), select(exact, status, Limb(Status::check_failed)));

      const Cios<K> mod_n(group, key.n);
      value = mod_n.add(value, mod_n.multiply(quotient, prime.weight.part<K>(rank)));
    }
    store_within(as_quads(batch.output(item)), batch.output_bytes / kLimbBytes, K * rank,
                 keep_if(Mask::equal(status, Limb(Status::ok)), value));
    if (rank == 0) batch.statuses[item] = static_cast<Status>(status);
  }
};

/// Writes the product modulo n^2 of the input's ciphertexts, each of which is as long as the output.
template <int K>
struct PaillierProduct {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 3;

  int lanes;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / lanes;
    const auto& key = batch.constants<PaillierProductConstants>(thread.block_start() / lanes);
    const Cios<K> ring(Lanes(lanes), key.n_squared);
    const int rank = ring.lanes().rank();
    const int limbs = batch.output_bytes / kLimbBytes;
    GC_VERIFY(batch.input_bytes % batch.output_bytes == 0);
    Uint<K> product = key.weight.part<K>(rank);
    GC_VERIFY(ring.is_reduced(product));
    GC_ROLLED
    for (int start = 0; start < batch.input_bytes; start += batch.output_bytes)
      product = ring.multiply(load_within<K>(as_quads(batch.input(item) + start), limbs, K * rank), product);
    store_within(as_quads(batch.output(item)), limbs, K * rank, product);
    if (rank == 0) batch.statuses[item] = Status::ok;
  }
};

}  // namespace gpucrypt
