// An operation with one kernel and one library row, so that the engine can be tested without any real ones.
#pragma once

#include "core/engine/library_row.hpp"
#include "core/engine/operation.hpp"
#include "kernels/stage/entry.hpp"

namespace gpucrypt::toy {

inline constexpr Field kSeed{0, "seed", Type::integer, Field::Role::main, kLimbBits};
inline const Schema kSchema{{kSeed}};

/// Takes some microseconds, so that a GPU is worth having.
inline void stir(const Byte* input, Byte* output) {
  Limb state = 0;
  std::memcpy(&state, input, sizeof state);
  for (int i = 0; i < 10000; ++i) state = state * 1664525 + 1013904223;
  std::memcpy(output, &state, sizeof state);
}

struct Stirring final : Problem {
  static constexpr std::string_view kTask = "stir";

  Stirring() : Problem(kTask, "toy", sizeof(Limb), sizeof(Limb)) {}
  void make_test_input(TestValues& /*values*/, bool /*edge_cases*/, ByteSpan /*input*/) const override {}
};

struct StirRoutine final : ItemRoutine {
  explicit StirRoutine(const Stirring& /*problem*/) {}

  Status run(ByteView input, ByteSpan output) override {
    stir(input.data(), output.data());
    return Status::ok;
  }
};

inline Plan plan(const Problem& /*problem*/, const Tuning& /*tuning*/) {
  const HostEntry stage = [](const void* /*stage*/, const Batch& batch, const Thread& thread) {
    stir(batch.input(thread.index), batch.output(thread.index));
    batch.statuses[thread.index] = Status::ok;
  };
  return {.program = {.steps = {{.on_host = stage, .block_threads = kWarpLanes}}}};
}

inline const std::vector<Kernel> kRows = {
    {.task = Stirring::kTask,
     .algorithm = Algorithm::schoolbook,
     .arith = Arith::limbs,
     .fits = [](const Problem&) { return true; },
     .plan = plan},
    library_row(Arith::gmp, "toy", LibraryTiming::constant, make_routine_of<StirRoutine, Stirring>)};

/// A seed of zero fails.
struct SeedCodec {
  Column seeds;
  Column states;

  void pack(Item& item, ByteSpan input) const {
    const Number seed = item.integer(seeds);
    if (seed.is_zero()) item.refuse(Reason::zero, seeds.slot);
    seed.copy_to(input);
  }
  void finish(Item& item, const Outcome& outcome) const { states.set(item.index, outcome.output); }
};

class Stir : public Operation {
 public:
  std::vector<ResultField> results() const override { return {{"state", Type::bytes, sizeof(Limb)}}; }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&problem_}; }
  std::string identity() const override { return {}; }

  void run(Block& block) const override {
    block.compute({problem_, SeedCodec{block.column(kSeed), block.result(0)},
                   [](const Fault& /*fault*/, std::string_view /*field*/) {
                     return ItemError(ErrorCode::out_of_range, "seed: is zero");
                   }});
  }

 private:
  Stirring problem_;
};

}  // namespace gpucrypt::toy
