// The options that say where and how kernels run.
#pragma once

#include "cli/command.hpp"
#include "core/engine/scheduler.hpp"
#include "core/engine/selector.hpp"

namespace gpucrypt::cli {

/// --device, --threads, --batch-size.
std::vector<Option> schedule_options();
ScheduleOptions read_schedule(const Arguments& arguments);

/// --window, --lanes.
std::vector<Option> tuning_options();
Tuning read_tuning(const Arguments& arguments);

/// --kernel, --arith, the tuning options, --variable-time.
std::vector<Option> kernel_options();
KernelChoice read_kernel_choice(const Arguments& arguments);

/// The positional filter of `selftest` and `bench`.
Option kernel_filter_option();

/// For commands that test a device: the GPUs asked for, with `auto` meaning one if there is one.
Gpus open_gpus_to_test(const DeviceChoice& choice);

}  // namespace gpucrypt::cli
