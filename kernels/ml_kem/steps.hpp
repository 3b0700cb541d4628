// The steps of ML-KEM (FIPS 203, algorithms 13 to 18). Each has a few parts, of which a thread does one for
// one item, with no word to any other thread. `at` gives the item's cells for a place of the layout, and
// `own` is the thread's room for a polynomial, which a step `InRegisters` lacks.
//
// All are constant-time, except that the matrix takes its time from a seed that is part of the public key.
#pragma once

#include "kernels/ml_kem/layout.hpp"
#include "kernels/ml_kem/ntt.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt::ml_kem {

struct InRegisters {};

/// The last 32 bytes of the public key.
GC_HD Cells matrix_seed_in(const Cells& public_key) {
  return public_key.part(public_key.size / kSeedQuads - 1, kSeedQuads);
}

/// Column `rank` is t.
GC_HD Vector column_of(const Cells& matrix, int rank, int column) { return {matrix, column * rank}; }

/// The two halves of the standard's G.
GC_HD void put_halves(const sha3::Sha512& hash, const Cells& first, const Cells& second) {
  const auto both = hash.limbs<2 * Seed::kLimbs>();
  first.put(slice<Seed::kLimbs>(both));
  second.put(slice<Seed::kLimbs>(both, Seed::kLimbs));
}

// The key.

/// (rho, sigma) = G(d, k)
struct ExpandSeed : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int /*part*/, const Cells& /*own*/) const {
    put_halves(absorb<sha3::Sha512>(at(its.key_seed).template get<Seed>(), its.parameters.rank, 1),
               matrix_seed_in(at(its.public_key)), at(its.noise_seed));
  }
};

/// A part for each entry of A.
struct SampleMatrix {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& own) const {
    Seed rho = matrix_seed_in(at(its.public_key)).template get<Seed>();
    GC_UNROLL
    for (Limb& limb : rho.limbs) limb = declassify(limb);  // It is published with the key.
    sample_uniform_vartime(rho, part % its.parameters.rank, part / its.parameters.rank, own);
    const Cells entry = at(its.matrix).part(part, kPolynomialQuads);
    GC_UNROLL
    for (int q = 0; q < kPolynomialQuads; ++q) entry.put(own.get<Uint<4>>(q), q);
  }
};

/// The first `ForSecret` parts make s, and the next k make the `vector`, which is e or y.
template <int K, int ForSecret>
struct TransformNoise {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& own) const {
    const bool is_secret = part < ForSecret;
    const Vector result{at(is_secret ? its.secret_vector : its.vector)};
    Noise<Parameters{K}.eta1()> noise(at(its.noise_seed).template get<Seed>(), part);
    const Polynomial<Domain::ring> polynomial{own};
    GC_ROLLED
    for (int c = 0; c < kChunks; ++c) polynomial.set(c, noise.next());
    transform(polynomial, result[is_secret ? part : part - ForSecret]);
  }
};

/// t = A s + e, with a part for each row.
template <int K>
struct MakePublicKey : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& /*own*/) const {
    const Vector row{at(its.matrix), part, K};
    const Vector secret{at(its.secret_vector)};
    const Polynomial<Domain::ntt> error = Vector{at(its.vector)}[part];
    const Cells encoded = at(its.public_key).part(part, kWholeQuads);
    GC_ROLLED
    for (int c = 0; c < kChunks; ++c)
      encoded.put(encode_whole(inner_product<K>(row, secret, c) + error.chunk(c)), c);
  }
};

/// The first k parts decode t, and any others s.
struct DecodeKey : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& /*own*/) const {
    const int rank = its.parameters.rank;
    const bool is_public = part < rank;
    const int index = is_public ? part : part - rank;
    const Cells encoded = at(is_public ? its.public_key : its.encoded_secret).part(index, kWholeQuads);
    const Vector vector = is_public ? column_of(at(its.matrix), rank, rank) : Vector{at(its.secret_vector)};
    GC_UNROLL_TWICE
    for (int c = 0; c < kChunks; ++c) vector[index].set(c, decode_whole(encoded.get<WholeChunk>(c)));
  }
};

struct HashPublicKey : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int /*part*/, const Cells& /*own*/) const {
    at(its.key_hash).put(hash_of(at(its.public_key)));
  }
};

// Encrypting.

/// (K, r) = G(m, h)
struct HashMessage : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int /*part*/, const Cells& /*own*/) const {
    const auto both =
        concatenate(at(its.message).template get<Seed>(), at(its.key_hash).template get<Seed>());
    put_halves({2 * kSeedBytes, [&](int i) { return lane_in(both, i); }}, at(its.secret), at(its.noise_seed));
  }
};

/// The bytes of u's polynomial `index` in a ciphertext or, for k, those of v.
template <int K>
GC_HD Cells part_of_ciphertext(const Cells& ciphertext, int index) {
  constexpr int kQuadsOfU = kQuadsIn<Compressed<Parameters{K}.u_bits()>>;
  constexpr int kQuadsOfV = kQuadsIn<Compressed<Parameters{K}.v_bits()>>;
  return {ciphertext.quads + index * kQuadsOfU * ciphertext.stride, ciphertext.stride,
          index < K ? kQuadsOfU : kQuadsOfV};
}

/// The first k parts make u = A^T y + e1, and the last v = t y + e2 + m. To decapsulate, they only compare
/// those with the ciphertext.
template <int K>
struct Encrypt {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& own) const {
    const Polynomial<Domain::ring> product{own};
    multiply_back<K>(column_of(at(its.matrix), K, part), {at(its.vector)}, product);
    Noise<Parameters::kEta2> noise(at(its.noise_seed).template get<Seed>(), K + part);
    const auto noisy = [&](int c) { return product.chunk(c) + noise.next(); };
    if (part < K) return conclude<Parameters{K}.u_bits()>(its, at, part, own, noisy);

    const Cells message = at(its.message);
    conclude<Parameters{K}.v_bits()>(its, at, part, own,
                                     [&](int c) { return noisy(c) + decompress(Uint<1>{message.limb(c)}); });
  }

  /// Each chunk is compressed where it lies. Unrolled, that would outgrow a GPU's cache of instructions.
  template <int Bits>
  GC_HD static void conclude(const Layout& its, auto at, int part, const Cells& own, auto chunk_at) {
    GC_ROLLED
    for (int c = 0; c < kChunks; ++c) own.part(c, kChunkQuads).put(compress<Bits>(chunk_at(c)));
    Compressed<Bits> made;
    GC_UNROLL
    for (int c = 0; c < kChunks; ++c) made.chunks[c] = own.part(c, kChunkQuads).get<Uint<Bits>>();

    const Cells bytes = part_of_ciphertext<K>(at(its.ciphertext), part);
    if (its.task == Task::encapsulate) return bytes.put(made);
    const Mask differs = ~equal(flatten(made), flatten(bytes.get<Compressed<Bits>>()));
    at(its.mismatches).put(Uint<1>{differs.bits()}, part);
  }
};

// Decrypting.

/// A part for each polynomial of u.
template <int K>
struct TransformCiphertext {
  GC_HD void operator()(const Layout& its, auto at, int part, const Cells& own) const {
    const Cells bytes = part_of_ciphertext<K>(at(its.ciphertext), part);
    const auto u = bytes.get<Compressed<Parameters{K}.u_bits()>>();
    const Polynomial<Domain::ring> polynomial{own};
    GC_UNROLL
    for (int c = 0; c < kChunks; ++c) polynomial.set(c, decompress(u.chunks[c]));
    transform(polynomial, Vector{at(its.vector)}[part]);
  }
};

/// m = v - s u, to a bit for each coefficient.
template <int K>
struct Decrypt {
  GC_HD void operator()(const Layout& its, auto at, int /*part*/, const Cells& own) const {
    const Polynomial<Domain::ring> product{own};
    multiply_back<K>({at(its.secret_vector)}, {at(its.vector)}, product);
    const Cells bytes = part_of_ciphertext<K>(at(its.ciphertext), K);
    const auto v = bytes.get<Compressed<Parameters{K}.v_bits()>>();
    Compressed<1> message;
    GC_UNROLL
    for (int c = 0; c < kChunks; ++c)
      message.chunks[c] = compress<1>(decompress(v.chunks[c]) - product.chunk(c));
    at(its.message).put(message);
  }
};

/// Puts J(z, c) in the place of the secret, unless encrypting again gave the same ciphertext.
struct RejectImplicitly : InRegisters {
  GC_HD void operator()(const Layout& its, auto at, int /*part*/, const Cells& /*own*/) const {
    constexpr int kSeedLanes = kSeedBytes / sha3::kLaneBytes;
    const Cells z = at(its.rejection_seed);
    const Cells ciphertext = at(its.ciphertext);
    const sha3::Shake256 rejection(kSeedBytes + ciphertext.size * static_cast<int>(sizeof(Quad)), [&](int i) {
      return i < kSeedLanes ? lane_in(z, i) : lane_in(ciphertext, i - kSeedLanes);
    });
    const Cells mismatches = at(its.mismatches);
    Limb any = 0;
    for (int part = 0; part < mismatches.size; ++part) any |= mismatches.get<Uint<1>>(part)[0];
    const Cells secret = at(its.secret);
    secret.put(select(Mask::zero(any), secret.get<Seed>(), rejection.limbs<Seed::kLimbs>()));
  }
};

}  // namespace gpucrypt::ml_kem
