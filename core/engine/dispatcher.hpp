// Takes items along their routes: packing, the kernel and finishing, on a GPU or on the calling thread.
#pragma once

#include "core/engine/executor.hpp"
#include "core/engine/faults.hpp"

namespace gpucrypt {

/// Each thread has its own.
class Dispatcher {
 public:
  /// The items of one route.
  struct Share {
    Route route;
    Tile items;  ///< All of them as one tile, in the host's memory.
  };

  Dispatcher(KernelSet& kernels, Meters& meters, BlockMemory& memory, Faults& faults)
      : executor_(kernels, meters), kernels_(kernels), meters_(meters), memory_(memory), faults_(faults) {}

  /// With `careful`, it waits for each kernel on a GPU, and has the CPU compute again what fails its check.
  void begin(bool careful);
  /// Adds the kernels that were used to the report.
  void end();

  /// On a GPU, shares with equal programs and codecs go in one launch, and nothing is waited for.
  void run(std::span<const Share> shares, bool of_items);
  void visit(StepMaker visiting, ByteView visitor, std::size_t count, Limb author);

  /// For items that the host has computed by itself.
  void count_for_library(const Problem& problem, std::size_t items);
  std::size_t held_bytes() const { return group_.inputs.size() + group_.outputs.size(); }

 private:
  /// A share, or a stretch of it, on its way to a GPU.
  struct Leg {
    const Share* share;
    const Kernel* kernel;
    const Byte* constants;
    Tile on_host;
    Tile on_gpu;
  };

  struct Launch {
    Program program;  ///< Without steps, where only the CPU has a kernel.
    std::vector<Leg> legs;
  };

  void run_on_host(const Share& share, const Ledger& ledger);
  void add_leg(const Share& share, std::vector<Launch>& launches);
  void launch_in_pieces(Launch& launch, bool of_items);
  void launch_legs(const Program& program, std::span<const Leg> legs, bool of_items);
  void compute_on_host(const Leg& leg, const Batch& batch, std::size_t first_slot, bool of_items);
  const Tile* put_tiles(std::span<const Leg> legs, Batch& batch);

  Executor executor_;
  KernelSet& kernels_;
  Meters& meters_;
  BlockMemory& memory_;
  Faults& faults_;

  bool careful_ = false;
  std::uint64_t recomputed_before_ = 0;
  int round_ = 0;
  std::vector<KernelUse> uses_;
  Group group_;
  std::vector<Limb> sound_;  ///< The items in `group_`.
};

}  // namespace gpucrypt
