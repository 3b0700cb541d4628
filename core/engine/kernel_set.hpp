// The kernels of one operation, made ready once: plans, their constants on each GPU, and library routines.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "core/engine/selector.hpp"
#include "kernels/runtime/gpu.hpp"

namespace gpucrypt {

/// Thread-safe. The problems must outlive it.
class KernelSet {
 public:
  struct Ready {
    const Program* program;
    const Byte* constants;
  };
  using Routines = std::map<std::pair<const Kernel*, const Problem*>, std::unique_ptr<Routine>>;

  explicit KernelSet(Selector chosen) : selector(std::move(chosen)) {}

  /// The plan for `gpu`, or for the host if that is null.
  Ready plan(const Kernel& kernel, const Problem& problem, Gpu* gpu);

  /// Does the part of that which needs no device.
  void plan_ahead(const Kernel& kernel, const Problem& problem) { planned(kernel, problem); }

  /// For a kernel that `has_large_tables`. False if too many problems have them, or if they do not fit.
  bool makes_room_for_tables(const Kernel& kernel, const Problem& problem, Gpu* gpu);
  /// For a job that the host holds to less than the other kernels' rates. Call it before any runs.
  void forgo_large_tables() { most_with_large_tables_ = 0; }

  /// A thread's routines pass to a later one, since OpenSSL takes a millisecond to set up an RSA key.
  Routines borrow_routines();
  void return_routines(Routines routines);
  /// Wipes what they remember of their last items.
  void drop_routines();

  const Selector selector;

 private:
  struct Entry {
    std::mutex mutex;
    Plan plan;
    SecretBytes with_tables;                ///< The constants for the host, if they have any.
    std::map<int, Gpu::Constants> uploads;  ///< By the GPU's index.
  };

  Entry& planned(const Kernel& kernel, const Problem& problem);

  std::mutex mutex_;
  std::set<const Problem*> with_large_tables_;
  std::size_t most_with_large_tables_ = 4;
  std::map<std::pair<const Kernel*, const Problem*>, Entry> entries_;
  std::vector<Routines> idle_routines_;
};

}  // namespace gpucrypt
