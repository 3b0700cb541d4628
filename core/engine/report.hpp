// What --report writes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/engine/meters.hpp"

namespace gpucrypt {

struct Report {
  static constexpr int kVersion = 1;

  struct Seconds {
    double wall, startup, parse, to_device, kernel, from_device, write;
  };

  std::string command;
  std::vector<std::string> gpus;  ///< Empty for the CPU.
  int threads;
  std::vector<KernelUse> kernels;  ///< At least one; the most used first.
  std::uint64_t items = 0;         ///< Resumed ones included.
  std::uint64_t failed = 0;
  std::uint64_t recomputed;
  std::uint64_t resumed = 0;
  Seconds seconds;

  std::string device_name() const;
  std::uint64_t items_on_cpu() const;
  double items_per_second() const { return static_cast<double>(items - resumed) / seconds.wall; }
  std::string to_json() const;
};

}  // namespace gpucrypt
