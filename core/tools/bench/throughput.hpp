// Times a kernel on fresh random inputs, checking every result, and what it is held against: the library,
// and the ceiling that the device's multipliers set.
#pragma once

#include <optional>

#include "core/tools/bench/trial.hpp"

namespace gpucrypt {

struct Rate {
  double per_second;  ///< The median.
  double spread;      ///< The fastest less the slowest, as a share of the median.

  /// Of `count` things done in each of `seconds`.
  static Rate of(double count, std::vector<double> seconds);
};

struct Throughput {
  std::size_t batch;  ///< Items in each launch.
  Rate kernel;
  Rate with_copies;
  double latency_seconds;  ///< The median time from handing a batch over to having its results.
  std::size_t wrong;
};

/// Where measurements run.
struct Rig {
  Gpu* gpu;  ///< Null for the host build.
  int threads;
};

/// Fresh inputs for the functions below.
Reference benchmark_inputs(const Problem& problem, const Rig& rig);

/// A `batch` of zero takes one that fills the device.
Throughput measure_throughput(Trial& trial, const Reference& inputs, std::size_t batch, const Rig& rig);

/// What `kernel` is held against: the row that `--kernel library` runs or, for a library, its judge.
const Kernel& rival_of(const Kernel& kernel, const Problem& problem);

/// Items a second, on all threads at once.
double measure_library(const Kernel& library, const Reference& inputs, int threads);

/// The kernel's rate over one launch that repeats its stages for at least two seconds, so that the card's
/// power limit sets its clock. Needs a GPU, and what `measure_throughput` found; adds to its wrong results.
double measure_sustained(Trial& trial, const Reference& inputs, Throughput& throughput);

/// Work for the two units that multiply.
struct Multiplies {
  double wide;   ///< Of 32 x 32 + 64 bits, with carry.
  double bytes;  ///< On the tensor cores.

  /// The least time that they take at the rates of `ceiling`. Hopper cannot run the two kinds at once.
  double seconds_at(const Multiplies& ceiling) const { return wide / ceiling.wide + bytes / ceiling.bytes; }
};

/// What the device can do of each kind in a second.
Multiplies measure_ceiling(const Rig& rig);

/// What `kernel` needs for an item, counted while its host build runs one tile. Empty for
/// libraries, generated fields, doubles and lattices, whose products pass the counter by.
std::optional<Multiplies> count_multiplies(const Kernel& kernel, const Tuning& tuning);

}  // namespace gpucrypt
