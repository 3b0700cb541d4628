// 1024-bit Montgomery multiplication word by word, a thread to a number, with every operand in global memory,
// after Lee (2017). Both stages replace x by x^2 y in each round, as an exponentiation would.
#pragma once

#include "kernels/bignum/cios.hpp"
#include "kernels/stage/batch.hpp"

namespace gpucrypt {

inline constexpr int kLayoutLimbs = 32;

/// A number whose limbs lie `stride` apart.
struct Words {
  Limb* first;
  std::size_t stride;

  GC_HD Limb& operator[](int i) const { return first[i * stride]; }
  GC_HD Words from(int i) const { return {first + i * stride, stride}; }
};

/// The methods of Koc, Acar and Kaliski (1996). Each needs operands below m, and leaves x below m.
class WordByWord {
 public:
  static constexpr int kN = kLayoutLimbs;
  static constexpr int kWorkLimbs = 2 * kN + 4;

  GC_HD WordByWord(const Limb* modulus, Limb negated_inverse, Words work)
      : m_(modulus), negated_inverse_(negated_inverse), t_(work) {}

  /// Adds a row of the product and a multiple of m in turn, and moves the sum down a limb each time.
  GC_HD void multiply_cios(Words x, Words y) const {
    clear();
    Limb top = 0;
    GC_ROLLED
    for (int i = 0; i < kN; ++i) {
      const DoubleLimb above = DoubleLimb{top} + add_row(t_, x, y[i], kN);
      const Limb q = t_[0] * negated_inverse_;
      Limb carry = high(wide_product(m_[0], q) + t_[0]);
      GC_UNROLL_TWICE
      for (int j = 1; j < kN; ++j) carry = put(t_[j - 1], wide_product(m_[j], q) + t_[j] + carry);
      top = put(t_[kN - 1], above + carry);
    }
    subtract_modulus_once(x, t_, top);
  }

  /// The whole product, and then its reduction.
  GC_HD void multiply_sos(Words x, Words y) const {
    clear();
    GC_ROLLED
    for (int i = 0; i < kN; ++i) t_[i + kN] = add_row(t_.from(i), x, y[i], kN);
    reduce(x);
  }

  /// Twice the products above the diagonal, plus the diagonal.
  GC_HD void square_sos(Words x) const {
    clear();
    GC_ROLLED
    for (int i = 0; i < kN; ++i) t_[i + kN] = add_row(t_.from(2 * i + 1), x.from(i + 1), x[i], kN - 1 - i);
    Limb carry = 0;
    GC_ROLLED
    for (int i = 0; i < kN; ++i) {
      const DoubleLimb diagonal = wide_product(x[i], x[i]);
      carry = put(t_[2 * i], 2 * DoubleLimb{t_[2 * i]} + static_cast<Limb>(diagonal) + carry);
      carry = put(t_[2 * i + 1], 2 * DoubleLimb{t_[2 * i + 1]} + high(diagonal) + carry);
    }
    reduce(x);
  }

 private:
  GC_HD static Limb high(DoubleLimb value) { return static_cast<Limb>(value >> kLimbBits); }

  /// Stores the low limb of `sum`, and returns the high one.
  GC_HD static Limb put(Limb& to, DoubleLimb sum) {
    to = static_cast<Limb>(sum);
    return high(sum);
  }

  /// Adds `count` limbs of a, times b, to `to`; returns the limb that carries out.
  template <class Number>
  GC_HD static Limb add_row(Words to, Number a, Limb b, int count) {
    Limb carry = 0;
    GC_UNROLL_TWICE
    for (int j = 0; j < count; ++j) carry = put(to[j], wide_product(a[j], b) + to[j] + carry);
    return carry;
  }

  GC_HD void clear() const {
    GC_UNROLL_TWICE
    for (int j = 0; j < kN; ++j) t_[j] = 0;
  }

  GC_HD void reduce(Words result) const {
    Limb carry = 0;
    GC_ROLLED
    for (int i = 0; i < kN; ++i) {
      const DoubleLimb above = add_row(t_.from(i), m_, t_[i] * negated_inverse_, kN);
      carry = put(t_[i + kN], above + t_[i + kN] + carry);
    }
    subtract_modulus_once(result, t_.from(kN), carry);
  }

  GC_HD void subtract_modulus_once(Words result, Words value, Limb overflow) const {
    Limb borrow = 0;
    GC_UNROLL_TWICE
    for (int j = 0; j < kN; ++j) borrow = put(result[j], DoubleLimb{value[j]} - m_[j] - borrow) & 1;
    if (borrow == overflow) return;
    GC_UNROLL_TWICE
    for (int j = 0; j < kN; ++j) result[j] = value[j];
  }

  const Limb* m_;
  Limb negated_inverse_;
  Words t_;
};

/// The input is x and y, the output x, and the constants a `SharedModulus`. Variable-time.
struct ChainInMemory {
  enum class Method : int { sos, cios, cios_with_sos_square };

  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 8;
  static constexpr int kScratchLimbs = 2 * kLayoutLimbs + WordByWord::kWorkLimbs;
  static constexpr int kSharedBytes = kLayoutLimbs * kLimbBytes;

  Method method;
  int coalesced;       ///< Nonzero if the limbs of all items alternate, and zero if each item's lie together.
  int shared_modulus;  ///< Nonzero to read the modulus from shared memory.
  int rounds;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const auto& modulus = batch.constants<SharedModulus>(thread.block_start());
    Limb* const copy = reinterpret_cast<Limb*>(thread.shared);
    if (thread.in_block < kLayoutLimbs) copy[thread.in_block] = modulus.value.limbs[thread.in_block];
    warp::sync_block();

    Limb* const scratch = reinterpret_cast<Limb*>(batch.scratch);
    const std::size_t item = thread.index;
    const Words x = coalesced != 0 ? Words{scratch + item, static_cast<std::size_t>(batch.capacity)}
                                   : Words{scratch + item * kScratchLimbs, 1};
    const Words y = x.from(kLayoutLimbs);
    const auto* const input = reinterpret_cast<const Limb*>(batch.input(thread.index));
    GC_UNROLL_TWICE
    for (int j = 0; j < 2 * kLayoutLimbs; ++j) x[j] = input[j];

    if (shared_modulus != 0) {
      run_rounds({copy, modulus.negated_inverse, y.from(kLayoutLimbs)}, x, y);
    } else {
      run_rounds({modulus.value.limbs, modulus.negated_inverse, y.from(kLayoutLimbs)}, x, y);
    }

    auto* const output = reinterpret_cast<Limb*>(batch.output(thread.index));
    GC_UNROLL_TWICE
    for (int j = 0; j < kLayoutLimbs; ++j) output[j] = x[j];
    batch.statuses[thread.index] = Status::ok;
  }

  GC_HD void run_rounds(const WordByWord& ring, Words x, Words y) const {
    GC_ROLLED
    for (int step = 0; step < 2 * rounds; ++step) {
      const bool squares = step % 2 == 0;
      if (squares && method == Method::cios_with_sos_square) {
        ring.square_sos(x);
      } else if (method == Method::sos) {
        ring.multiply_sos(x, squares ? x : y);
      } else {
        ring.multiply_cios(x, squares ? x : y);
      }
    }
  }
};

/// The same chain by the multiplier of `--arith cios`, which holds everything in registers.
struct ChainInRegisters {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;
  static constexpr int kLanes = 2;

  int rounds;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    constexpr int K = kLayoutLimbs / kLanes;
    const Cios<K> ring(Lanes(kLanes), batch.constants<SharedModulus>(thread.block_start() / kLanes));
    const int item = thread.index / kLanes;
    const int part = ring.lanes().rank() * kQuadsOf<K>;
    Uint<K> x = load<K>(as_quads(batch.input(item)) + part);
    const Uint<K> y = load<K>(as_quads(batch.input(item)) + kQuadsOf<kLayoutLimbs> + part);
    GC_ROLLED
    for (int step = 0; step < 2 * rounds; ++step) x = ring.multiply(x, select(Mask::from_bit(step), y, x));
    store(as_quads(batch.output(item)) + part, x);
    if (part == 0) batch.statuses[item] = Status::ok;
  }
};

}  // namespace gpucrypt
