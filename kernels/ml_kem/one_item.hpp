// ML-KEM for one item at a time, with all that it needs in a core's first cache. Only the host has these.
#pragma once

#include "kernels/ml_kem/layout.hpp"

namespace gpucrypt::ml_kem {

/// Each area has the layout's size for it, and is aligned to 16 bytes.
void run_item(const Layout& layout, const Byte* constants, const Byte* input, Byte* output);

/// Fills the constants for `KeyForm::of_job`, which start as zeros. `key` is expanded to decapsulate, and
/// else public.
void prepare_job_key(const Layout& layout, ByteView key, Byte* constants);

/// Makes the expanded key of the seed d and z. Both are aligned to 16 bytes.
void expand_seed(Parameters parameters, const Byte* seed, Byte* expanded);

struct ItemStage {
  static constexpr int kBlockThreads = 32;

  Layout layout;

  void operator()(const Batch& batch, const Thread& thread) const {
    if (thread.index >= batch.items) return;
    run_item(layout, &batch.constants<Byte>(thread.index), batch.input(thread.index),
             batch.output(thread.index));
    batch.statuses[thread.index] = Status::ok;
  }
};

}  // namespace gpucrypt::ml_kem
