// One run of a batch command, from its input to its output and report.
#pragma once

#include "core/catalog/catalog.hpp"
#include "core/engine/pipeline.hpp"
#include "core/engine/report.hpp"

namespace gpucrypt {

struct JobOptions {
  std::string command;
  double started = now();  ///< Before the keys were loaded.
  InputOptions input;
  OutputOptions output;
  RecordOptions records;
  KernelChoice kernel;
  ScheduleOptions schedule;
  std::span<const Kernel> kernels = registry();
  std::function<void(const Progress&)> on_progress;
};

/// Throws a JobError or a GpuError if the job cannot run or finish.
Report run_job(const Operation& operation, const JobOptions& options);

}  // namespace gpucrypt
