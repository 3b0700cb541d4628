#include "core/command/run_options.hpp"

namespace gpucrypt {

std::vector<Option> schedule_options() {
  return {{.name = "device",
           .kind = Option::Kind::value,
           .help = "auto, cpu, gpu, or gpu:N[,gpu:M...]",
           .placeholder = "DEVICE",
           .fallback = "auto"},
          {.name = "threads",
           .kind = Option::Kind::value,
           .help = "Host threads (default: all cores)",
           .placeholder = "N",
           .letter = 'j'},
          {.name = "batch-size",
           .kind = Option::Kind::value,
           .help = "Records in each launch",
           .placeholder = "N"}};
}

ScheduleOptions read_schedule(const Arguments& arguments) {
  return {.device = parse_device(arguments.text("device")),
          .threads = static_cast<int>(arguments.number("threads", 1, kMostThreads).value_or(cpu_threads())),
          .batch_size = static_cast<std::size_t>(arguments.number("batch-size", 1, 1 << 24).value_or(0))};
}

std::vector<Option> tuning_options() {
  return {
      {.name = "window",
       .kind = Option::Kind::value,
       .help = "The kernel's window, in bits",
       .placeholder = "W"},
      {.name = "lanes", .kind = Option::Kind::value, .help = "GPU threads to a number", .placeholder = "N"}};
}

Tuning read_tuning(const Arguments& arguments) {
  return {.window = static_cast<int>(arguments.number("window", 1, 32).value_or(0)),
          .lanes = static_cast<int>(arguments.number("lanes", 1, 32).value_or(0))};
}

std::vector<Option> kernel_options() {
  return joined({{{.name = "kernel",
                   .kind = Option::Kind::value,
                   .help = "The algorithm; see 'gpucrypt kernels'",
                   .placeholder = "NAME",
                   .fallback = "auto"},
                  {.name = "arith",
                   .kind = Option::Kind::value,
                   .help = "The multiplier; see 'gpucrypt kernels'",
                   .placeholder = "NAME",
                   .fallback = "auto"},
                  {.name = "variable-time",
                   .kind = Option::Kind::flag,
                   .help = "Allow kernels whose timing depends on secrets"}},
                 tuning_options()});
}

KernelChoice read_kernel_choice(const Arguments& arguments) {
  return {.algorithm = arguments.text("kernel"),
          .arith = arguments.text("arith"),
          .tuning = read_tuning(arguments),
          .variable_time = arguments.has("variable-time")};
}

}  // namespace gpucrypt
