// Drawing the matrix A on a CPU, which has four states of Keccak side by side in its vectors.
#pragma once

#include "kernels/ml_dsa/keys.hpp"

namespace gpucrypt::ml_dsa {

/// As `prepare_entry` for every entry. Five blocks are all but certain to be enough for one, and any that
/// needs more is left to that function.
inline void draw_matrix_vartime(const Parameters& set, const Byte* public_key, Polynomial* key) {
  constexpr int kWays = 4;
  constexpr int kRate = sha3::Shake128::kRateLanes;
  constexpr int kLanes = 5 * kRate;
  constexpr int kSeedLanes = kSeedBytes / kLaneBytes;
  using Lanes = Lane __attribute__((vector_size(kWays * kLaneBytes)));

  const int entries = set.rows * set.columns;
  for (int first = 0; first < entries; first += kWays) {
    Lanes state[keccak::kLanes] = {};
    for (int i = 0; i < kSeedLanes; ++i) state[i] += word_at<Lane>(public_key, i);
    for (int way = 0; way < kWays; ++way)  // The column, the row and SHAKE's suffix.
      state[kSeedLanes][way] = (first + way) % set.columns | (first + way) / set.columns << 8 | 0x1F << 16;
    state[kRate - 1] += Lane{keccak::kLastPad} << 56;

    Lane output[kWays][kLanes + 1] = {};
    for (int start = 0; start < kLanes; start += kRate) {
      keccak::permute(state);
      for (int i = 0; i < kRate; ++i) {
        for (int way = 0; way < kWays; ++way) output[way][start + i] = state[i][way];
      }
    }

    for (int index = first; index < std::min(first + kWays, entries); ++index) {
      Polynomial& entry = key[KeyPlaces{set}.row(index / set.columns) + index % set.columns];
      int count = 0;
      for (int at = 0; at < kLanes * kLaneBytes && count < kDegree; at += 3) {
        entry[count] = load_limb(reinterpret_cast<const Byte*>(output[index - first]) + at) & 0x7FFFFF;
        if (entry[count] < kModulus) ++count;
      }
      if (count < kDegree) prepare_entry(set, public_key, index, key);
    }
  }
}

}  // namespace gpucrypt::ml_dsa
