// The options of the commands that test a device.
#pragma once

#include "cli/command.hpp"
#include "core/command/run_options.hpp"

namespace gpucrypt::cli {

/// The positional filter of `selftest` and `bench`.
Option kernel_filter_option();

/// --curve, and the rows that it and the filter leave; none if it is not given.
Option own_curve_option();
std::vector<Kernel> kernels_on_own_curve(const Arguments& arguments);

/// For commands that test a device: the GPUs asked for, with `auto` meaning one if there is one.
Gpus open_gpus_to_test(const DeviceChoice& choice);

}  // namespace gpucrypt::cli
