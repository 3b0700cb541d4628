// The report of a job that takes several runs.
#pragma once

#include "core/engine/meters.hpp"
#include "core/engine/report.hpp"

namespace gpucrypt {

/// Adds the kernels and the times of a later run. The counts of items stay as they are.
inline void extend_report(Report& whole, const Report& part) {
  Meters meters;
  for (const KernelUse& use : whole.kernels) meters.count(use);
  for (const KernelUse& use : part.kernels) meters.count(use);
  whole.kernels = meters.uses();
  if (!part.gpus.empty()) whole.gpus = part.gpus;
  whole.recomputed += part.recomputed;
  using Seconds = Report::Seconds;
  for (const auto step :
       {&Seconds::parse, &Seconds::to_device, &Seconds::kernel, &Seconds::from_device, &Seconds::write})
    whole.seconds.*step += part.seconds.*step;
  whole.seconds.wall = part.seconds.wall;
}

}  // namespace gpucrypt
