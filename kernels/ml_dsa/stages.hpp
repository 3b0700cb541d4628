// The stages of ML-DSA on a GPU. Keccak is fastest with a state to a thread and the transform with a
// polynomial to a warp, so the two kinds of step take turns, with the scratch between them.
#pragma once

#include "kernels/ml_dsa/layout.hpp"
#include "kernels/ml_dsa/signing.hpp"

namespace gpucrypt::ml_dsa {

/// An item's part in a round of signing_stages.hpp. Slot s serves the waiting item of rank s % `waiting`.
struct Turn {
  int waiting;     ///< How many items of the group have no signature yet.
  int slots;       ///< How many slots of the group are in use.
  int first_slot;  ///< Of those that serve this item, or `slots` if it needs none.
  int owner;       ///< The item that this item's slot serves.
  int number;      ///< Which of its tries that is.
};

/// An item's scratch is one of these or a `Verification`, and then its own key, prepared.
struct SigningScratch {
  Verification verification;
  MaskSeed seed;
  Turn turn;
  int tries;             ///< Up to the one that has succeeded.
  MaskVector last_mask;  ///< Of that one, for the check.
  Try slot;              ///< Lent to whichever item of the group needs it.
};

struct Stage {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 5;

  Layout layout;

  GC_HD int key_polynomials() const { return KeyPlaces{layout.set}.count(layout.task == Task::sign); }

  GC_HD int own_key_at() const {
    return round_up<int>(layout.task == Task::sign ? sizeof(SigningScratch) : sizeof(Verification), 128);
  }

  GC_HD int scratch_bytes() const {
    return own_key_at() +
           (layout.has_own_keys ? key_polynomials() * static_cast<int>(sizeof(Polynomial)) : 0);
  }

  template <class T>
  GC_HD T& scratch(const Batch& batch, int item, int at = 0) const {
    GC_VERIFY(is_within(item, 0, batch.capacity - 1));
    return *reinterpret_cast<T*>(batch.scratch + static_cast<std::size_t>(item) * scratch_bytes() + at);
  }

  GC_HD Polynomial* own_key(const Batch& batch, int item) const {
    return &scratch<Polynomial>(batch, item, own_key_at());
  }

  GC_HD const Polynomial* key(const Batch& batch, int item) const {
    return layout.has_own_keys ? own_key(batch, item) : &batch.constants<Polynomial>(item);
  }

  GC_HD const Byte* signing_seed(const Batch& batch, int item) const {
    if (layout.has_own_keys) return layout.own_expanded_key(batch, item) + Parameters::kSigningSeedAt;
    return reinterpret_cast<const Byte*>(key(batch, item) + key_polynomials());
  }

  GC_HD Warp team_of(const Thread& thread) const {
    const int place = thread.in_block / kWarpLanes * Workspace::bytes_for(layout.set);
    return {*reinterpret_cast<Workspace*>(thread.shared + place)};
  }
};

/// A stage that gives each item a thread, and has `run(batch, item)`.
template <class Step>
struct ByThreads : Step {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    if (thread.index < batch.items) Step::run(batch, thread.index);
  }
};

/// One that gives each item a warp, and has `run(team, batch, item)`.
template <class Step>
struct ByWarps : Step {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / kWarpLanes;
    if (item < batch.items) Step::run(this->team_of(thread), batch, item);
  }
};

/// A thread for each entry of an item's own A.
struct DrawMatrix : Stage {
  GC_HD int entries() const { return layout.set.rows * layout.set.columns; }

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const int item = thread.index / entries();
    if (item < batch.items)
      prepare_entry(layout.set, layout.own_public_key(batch, item), thread.index % entries(),
                    own_key(batch, item));
  }
};

struct PrepareVectors : Stage {
  GC_HD void run(const Warp& team, const Batch& batch, int item) const {
    prepare_vectors(team, layout.set, layout.own_public_key(batch, item),
                    layout.own_expanded_key(batch, item), own_key(batch, item));
  }
};

// Deriving keys.

struct StartKeys : Stage {
  GC_HD void run(const Batch& batch, int item) const {
    start_keys(layout.set, layout.given_key(batch.input(item)), batch.output(item));
  }
};

struct DeriveT : Stage {
  GC_HD void run(const Warp& team, const Batch& batch, int item) const {
    const Mask is_unsound = derive_t(team, layout.set, own_key(batch, item), batch.output(item));
    if (team.member() == 0) scratch<Limb>(batch, item) = is_unsound.bit();
  }
};

struct FinishKeys : Stage {
  GC_HD void run(const Batch& batch, int item) const {
    const Mask differs = finish_keys(layout.set, layout.given_key(batch.input(item)), batch.output(item));
    batch.statuses[item] = status_if(differs | Mask::from_bit(scratch<Limb>(batch, item)), kUnsoundKey);
  }
};

// Verifying, which is also the check of a new signature.

struct ReadSignature : Stage {
  GC_HD void run(const Batch& batch, int item) const {
    read_signature(layout.set, Layout::mu(batch, item), layout.signature(batch, item),
                   scratch<Verification>(batch, item));
  }
};

struct RecoverCommitment : Stage {
  GC_HD void run(const Warp& team, const Batch& batch, int item) const {
    recover_commitment(team, layout.set, key(batch, item), layout.signature(batch, item),
                       scratch<Verification>(batch, item));
  }
};

struct GiveVerdict : Stage {
  GC_HD void run(const Batch& batch, int item) const {
    const Mask valid =
        is_valid(layout.set, layout.signature(batch, item), scratch<Verification>(batch, item));
    *as_quads(batch.output(item)) = {{valid.bit()}};
    batch.statuses[item] = Status::ok;
  }
};

}  // namespace gpucrypt::ml_dsa
