// The signer's loop on a GPU. An item takes four or five tries on average, and now and then fifty.
//
// Each group of 32 items has 32 slots for tries, and works in rounds. As items finish, their slots go to the
// others, which then make several tries at once. The first of those that succeeds counts, so the signature is
// the standard's. Only what `respond` declassifies chooses a branch.
//
// In the first rounds, each of the four steps of a try is a stage. `FinishSigning` then takes the same steps
// in a loop, for as long as any item is left.
#pragma once

#include <algorithm>

#include "kernels/ml_dsa/stages.hpp"

namespace gpucrypt::ml_dsa {

/// Each further try is needed a fifth less often than the one before.
inline constexpr int kMostTriesAtOnce = 4;

/// An item's status is `check_failed` until it has its signature.
struct SigningSteps : Stage {
  GC_HD SigningScratch& of(const Batch& batch, int item) const {
    return scratch<SigningScratch>(batch, item);
  }

  /// All lanes of a warp call it, with the items of a group. It changes nothing.
  GC_HD Turn plan(const Batch& batch, int item) const {
    const int lane = item % kWarpLanes;
    const int tries = of(batch, item).tries;
    const bool waits = batch.statuses[item] != Status::ok && tries < kMostTries;
    const Limb waiting = warp::ballot(waits ? 1 : 0);
    if (waiting == 0) return {};

    Turn turn{.waiting = count_bits(waiting)};
    turn.slots = std::min(turn.waiting * kMostTriesAtOnce, int{kWarpLanes});
    turn.first_slot = waits ? count_bits(waiting & ((1U << lane) - 1)) : turn.slots;
    Limb from_owner = waiting;
    for (int rank = lane % turn.waiting; rank > 0; --rank) from_owner &= from_owner - 1;
    turn.owner = item - lane + lowest_bit(from_owner);
    turn.number = warp::read_lane(tries, lowest_bit(from_owner)) + lane / turn.waiting;
    return turn;
  }

  /// The same lanes call it for each of as many parts as a mask has columns. Few slots need only the first.
  GC_HD void draw_masks(const Batch& batch, int item, const Turn& turn, int part) const {
    if (part == 0) of(batch, item).turn = turn;
    if (turn.slots == 0) return;
    const int lane = item % kWarpLanes;
    const int slot = (part * kWarpLanes + lane) % turn.slots;
    const int column = (part * kWarpLanes + lane) / turn.slots;
    const MaskSeed& seed = of(batch, warp::read_lane(turn.owner, slot)).seed;
    const int number = warp::read_lane(turn.number, slot);
    if (column < layout.set.columns)
      seed.draw(layout.set, number, column, of(batch, item - lane + slot).slot.mask);
  }

  GC_HD void commit_all(const Warp& team, const Batch& batch, int item) const {
    const Turn turn = of(batch, item).turn;
    GC_ROLLED
    for (int slot = turn.first_slot; slot < turn.slots; slot += turn.waiting)
      commit(team, layout.set, key(batch, item), of(batch, item - item % kWarpLanes + slot).slot);
  }

  /// For the slot that lies with `item`.
  GC_HD void draw_challenge(const Batch& batch, int item) const {
    SigningScratch& own = of(batch, item);
    if (item % kWarpLanes < own.turn.slots)
      challenge(layout.set, Layout::mu(batch, own.turn.owner), own.slot);
  }

  GC_HD void respond_in_order(const Warp& team, const Batch& batch, int item) const {
    SigningScratch& own = of(batch, item);
    const Turn turn = own.turn;
    GC_ROLLED
    for (int slot = turn.first_slot; slot < turn.slots; slot += turn.waiting) {
      Try& attempt = of(batch, item - item % kWarpLanes + slot).slot;
      if (team.lane == 0) ++own.tries;
      if (!respond(team, layout.set, key(batch, item), attempt, batch.output(item))) continue;
      for (int i = team.lane; i < layout.set.mask_bytes() / 16; i += kWarpLanes)
        as_quads(&own.last_mask)[i] = as_quads(&attempt.mask)[i];
      if (team.lane == 0) batch.statuses[item] = Status::ok;
      return;
    }
  }
};

// These three have a thread for each item, those that pad a group included.

struct StartSigning : SigningSteps {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    SigningScratch& own = of(batch, thread.index);
    const SigningInput& input = Layout::signing(batch.input(thread.index));
    own.seed.derive(signing_seed(batch, thread.index), input.randomness, input.mu);
    own.tries = input.is_wanted != 0 ? 0 : kMostTries;
    batch.statuses[thread.index] = Status::check_failed;
  }
};

struct DrawMasks : SigningSteps {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    draw_masks(batch, thread.index, plan(batch, thread.index), thread.part);
  }
};

struct DrawChallenges : SigningSteps {
  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    draw_challenge(batch, thread.index);
  }
};

/// Warps end at different times, so each is a block.
struct LoneWarps : SigningSteps {
  static constexpr int kBlockThreads = kWarpLanes;
  static constexpr int kBlocksPerSm = 20;
};

struct Commit : LoneWarps {
  GC_HD void run(const Warp& team, const Batch& batch, int item) const { commit_all(team, batch, item); }
};

struct Respond : LoneWarps {
  GC_HD void run(const Warp& team, const Batch& batch, int item) const {
    respond_in_order(team, batch, item);
  }
};

/// A warp for each group.
struct FinishSigning : LoneWarps {
  static constexpr int kBlocksPerSm = 16;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Warp team = team_of(thread);
    for (Turn turn; (turn = plan(batch, thread.index)).slots != 0; warp::sync()) {
      const Limb waiting = warp::ballot(turn.first_slot < turn.slots ? 1 : 0);
      GC_ROLLED
      for (int part = 0; part < layout.set.columns; ++part) draw_masks(batch, thread.index, turn, part);
      warp::sync();
      for (Limb left = waiting; left != 0; left &= left - 1)
        commit_all(team, batch, thread.block_start() + lowest_bit(left));
      draw_challenge(batch, thread.index);
      warp::sync();
      for (Limb left = waiting; left != 0; left &= left - 1)
        respond_in_order(team, batch, thread.block_start() + lowest_bit(left));
    }
  }
};

struct CheckSignature : SigningSteps {
  GC_HD void run(const Batch& batch, int item) const {
    if (batch.statuses[item] != Status::ok) return;
    SigningScratch& own = of(batch, item);
    const SigningInput& input = Layout::signing(batch.input(item));
    own.seed.derive(signing_seed(batch, item), input.randomness, input.mu);
    const Mask passes = own.seed.gives(layout.set, own.tries - 1, own.last_mask) &
                        is_valid(layout.set, batch.output(item), own.verification);
    batch.statuses[item] = status_if(~passes, Status::check_failed);
  }
};

}  // namespace gpucrypt::ml_dsa
