// The signer's loop on a GPU. An item takes four or five tries on average, and now and then fifty.
//
// A warp has 32 items and 32 slots for tries, and works in rounds. As items finish, their slots go to the
// others, which then make several tries at once. The first of those that succeeds counts, so the signature is
// the standard's. Only the number of each item's tries chooses a branch.
#pragma once

#include <algorithm>

#include "kernels/ml_dsa/stages.hpp"

namespace gpucrypt::ml_dsa {

struct Sign : Stage {
  static constexpr int kBlockThreads = kWarpLanes;  // Warps end at different times.
  static constexpr int kBlocksPerSm = 16;

  /// Each further try is needed a fifth less often than the one before.
  static constexpr int kMostTriesAtOnce = 4;

  /// The tries of one round. Slot s serves the waiting item of rank s % `waiting`.
  struct Round {
    int first_item;
    int waiting;
    int slots;
    int owner;   ///< The lane whose item this lane's slot serves.
    int number;  ///< Of the try in this lane's slot.

    GC_HD int item_of(int slot) const { return first_item + warp::read_lane(owner, slot); }
    GC_HD int number_of(int slot) const { return warp::read_lane(number, slot); }
  };

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Warp team = team_of(thread);
    const int item = thread.index;
    const SigningInput& input = Layout::signing(batch.input(item));
    scratch<SigningScratch>(batch, item).seed.derive(signing_seed(batch, item), input.randomness, input.mu);

    Limb done = 0;
    int tries = 0;
    while (const Limb waiting = warp::ballot(input.is_wanted != 0 && tries < kMostTries) & ~done) {
      Round round{.first_item = thread.block_start(), .waiting = count_bits(waiting)};
      round.slots = std::min(round.waiting * kMostTriesAtOnce, int{kWarpLanes});
      Limb from_owner = waiting;
      for (int rank = team.lane % round.waiting; rank > 0; --rank) from_owner &= from_owner - 1;
      round.owner = lowest_bit(from_owner);
      round.number = warp::read_lane(tries, round.owner) + team.lane / round.waiting;
      tries += divide_up(round.slots - count_bits(waiting & ((1U << team.lane) - 1)), round.waiting);
      done |= play(team, batch, round);
    }
    batch.statuses[item] = (done >> team.lane & 1) != 0 ? Status::ok : Status::check_failed;
  }

  /// Returns the lanes whose items have got their signatures.
  GC_HD Limb play(const Warp& team, const Batch& batch, const Round& round) const {
    const Parameters& set = layout.set;
    const auto slot_at = [&](int slot) -> Try& {
      return scratch<SigningScratch>(batch, round.first_item + slot).slot;
    };

    warp::sync();
    GC_ROLLED
    for (int first = 0; first < round.slots * set.columns; first += kWarpLanes) {
      const int slot = (first + team.lane) % round.slots;
      const int column = (first + team.lane) / round.slots;
      const MaskSeed& seed = scratch<SigningScratch>(batch, round.item_of(slot)).seed;
      const int number = round.number_of(slot);
      if (column < set.columns) seed.draw(set, number, column, slot_at(slot).mask);
    }
    warp::sync();
    GC_ROLLED
    for (int slot = 0; slot < round.slots; ++slot)
      commit(team, set, key(batch, round.item_of(slot)), slot_at(slot));
    if (team.lane < round.slots)
      challenge(set, Layout::mu(batch, round.first_item + round.owner), slot_at(team.lane));
    warp::sync();

    Limb done = 0;
    GC_ROLLED
    for (int slot = 0; slot < round.slots; ++slot) {
      const int item = round.item_of(slot);
      const Limb lane = 1U << (item - round.first_item);
      if ((done & lane) != 0 || !respond(team, set, key(batch, item), slot_at(slot), batch.output(item)))
        continue;
      done |= lane;
      Accepted& accepted = scratch<SigningScratch>(batch, item).accepted;
      for (int i = team.lane; i < set.mask_bytes() / 16; i += kWarpLanes)
        as_quads(&accepted.mask)[i] = as_quads(&slot_at(slot).mask)[i];
      if (team.lane == slot) accepted.number = round.number;
    }
    return done;
  }
};

}  // namespace gpucrypt::ml_dsa
