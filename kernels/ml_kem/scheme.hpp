// The order of ML-KEM's steps, and the two ways to run them: as a stage each, or all at once for one item.
#pragma once

#include <type_traits>

#include "kernels/ml_kem/steps.hpp"

namespace gpucrypt::ml_kem {

/// Calls `run(step, parts)` for what turns a key, as it is given, into what the task needs of it.
template <int K, class Run>
void prepare_key(const Layout& layout, Run run) {
  const bool is_seed = layout.form == KeyForm::seed;
  if (is_seed) run(ExpandSeed{}, 1);
  run(SampleMatrix{}, K * K);
  if (is_seed) {
    run(TransformNoise<K, K>{}, 2 * K);
    run(MakePublicKey<K>{}, K);
  }
  if (layout.task == Task::derive) return;
  const bool is_expanded = !is_seed && layout.task == Task::decapsulate;
  run(DecodeKey{}, is_expanded ? 2 * K : K);
  if (!is_expanded) run(HashPublicKey{}, 1);
}

/// The same for all that is done for an item.
template <int K, class Run>
void perform_task(const Layout& layout, Run run) {
  if (layout.form != KeyForm::of_job) prepare_key<K>(layout, run);
  if (layout.task == Task::derive) return;
  if (layout.task == Task::decapsulate) {
    run(TransformCiphertext<K>{}, K);
    run(Decrypt<K>{}, 1);
  }
  run(HashMessage{}, 1);
  run(TransformNoise<K, 0>{}, K);
  run(Encrypt<K>{}, K + 1);
  if (layout.task == Task::decapsulate) run(RejectImplicitly{}, 1);
}

/// Calls `use` with the rank as a `std::integral_constant`.
template <class Use>
void with_rank(Parameters parameters, Use use) {
  if (parameters.rank == 2) use(std::integral_constant<int, 2>());
  if (parameters.rank == 3) use(std::integral_constant<int, 3>());
  if (parameters.rank == 4) use(std::integral_constant<int, 4>());
}

/// One step for a whole batch. A GPU starts blocks in their order, so neighbours take the parts of the same
/// items, and find in the cache what those share.
template <class Work>
struct StepStage {
  static constexpr bool kHasOwn = !std::is_base_of_v<InRegisters, Work>;
  static constexpr int kBlockThreads = kHasOwn ? 128 : 64;
  static constexpr int kBlocksPerSm = 384 / kBlockThreads;  // As many as Hopper's shared memory holds
  static constexpr int kSharedBytes = kHasOwn ? kBlockThreads * kOwnQuads * sizeof(Quad) : 0;

  Layout layout;
  int parts;
  Limb is_last;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int block = (thread.part * thread.count + thread.block_start()) / thread.block_threads;
    const int item = block / parts * thread.block_threads + thread.in_block;
    if (item >= batch.items) return;
    const Cells own{kHasOwn ? as_quads(thread.shared) + thread.in_block * kOwnQuads : nullptr, 1, kOwnQuads};
    Work{}(
        layout, [&](const Place& place) { return place.of(batch, item); }, block % parts, own);
    if (is_last != 0 && block % parts == 0) batch.statuses[item] = Status::ok;
  }
};

}  // namespace gpucrypt::ml_kem
