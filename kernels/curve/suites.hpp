// The compiled kernels: a suite for each pair of curve form and field, defined in a file of kernels/entries.
#pragma once

#include <vector>

#include "kernels/curve/numbers.hpp"
#include "kernels/curve/operations.hpp"
#include "kernels/stage/program.hpp"

namespace gpucrypt {

struct CurveKernels {
  int max_bits;  ///< Of the prime.
  int element_quads;
  int point_quads;
  int addend_quads;
  bool has_endomorphism;  ///< `Window` may take two scalars an item, and takes its table from `ListOverOneZ`.

  bool has_table_sum;
  int best_teeth;  ///< For a comb. In words a lookup reads a whole block, so there they are fewer.

  /// What every stage expects at the start of its constants.
  std::vector<Quad> (*make_constants)(const CurveNumbers& numbers);

  /// Null on Montgomery curves. Needs (x, y) on the curve.
  std::vector<Quad> (*make_comb_table)(const CurveNumbers& numbers, const WideNumber& x, const WideNumber& y,
                                       const CombShape& shape);

  /// Null but in the GPU's suites for the named Edwards curves. The step holds the table of the base (x, y).
  Step (*make_lim_lee)(const CurveNumbers& numbers, const WideNumber& x, const WideNumber& y,
                       const Multiplication& job);

  /// Montgomery curves have only `DecodePoints`, `Ladder` and `Normalise`.
  Step (*make_step)(const CurveOperation& operation);
};

const CurveKernels& p256_kernels();
const CurveKernels& p384_kernels();
const CurveKernels& p521_kernels();
const CurveKernels& secp256k1_kernels();
const CurveKernels& x25519_kernels();
const CurveKernels& ed25519_kernels();

// Over the generated fields.
const CurveKernels& p521_convolved_kernels();
const CurveKernels& x25519_convolved_kernels();
const CurveKernels& ed25519_convolved_kernels();

const CurveKernels& opf160_montgomery_kernels();
const CurveKernels& opf160_edwards_kernels();
const CurveKernels& opf224_montgomery_kernels();
const CurveKernels& opf224_edwards_kernels();

// Any curve of the form, over any prime of up to so many bits.
const CurveKernels& weierstrass256_kernels();
const CurveKernels& weierstrass384_kernels();
const CurveKernels& weierstrass576_kernels();
const CurveKernels& montgomery256_kernels();
const CurveKernels& montgomery576_kernels();
const CurveKernels& edwards256_kernels();
const CurveKernels& edwards576_kernels();

// The same, on the FIOS multiplier.
const CurveKernels& weierstrass256_fios_kernels();
const CurveKernels& weierstrass384_fios_kernels();
const CurveKernels& montgomery384_fios_kernels();
const CurveKernels& edwards384_fios_kernels();

// In words of 64 bits, for a CPU alone.
const CurveKernels& p256_word_kernels();
const CurveKernels& p521_word_kernels();
const CurveKernels& x25519_word_kernels();
const CurveKernels& ed25519_word_kernels();
const CurveKernels& weierstrass256_word_kernels();
const CurveKernels& weierstrass384_word_kernels();
const CurveKernels& weierstrass576_word_kernels();
const CurveKernels& montgomery256_word_kernels();
const CurveKernels& montgomery576_word_kernels();
const CurveKernels& edwards256_word_kernels();
const CurveKernels& edwards576_word_kernels();

}  // namespace gpucrypt
