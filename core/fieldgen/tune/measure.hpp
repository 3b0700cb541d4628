// For each target, how candidates are checked and costed. Each function fills in a Tuning that has its
// trials.
#pragma once

#include <algorithm>
#include <future>
#include <thread>

#include "core/fieldgen/tune/tune.hpp"

namespace gpucrypt::fieldgen {

void measure_on_host(Tuning& tuning);
void measure_on_gpu(Tuning& tuning);
void model_on_armv6(Tuning& tuning);

/// The CUDA source that `measure_on_gpu` compiles for one candidate.
std::string gpu_trial_source(const Field& field);

/// Returns `compile`(field) for each trial, using every core.
template <class Compile>
auto compile_all(const std::vector<Trial>& trials, Compile compile) {
  using Compiled = std::invoke_result_t<Compile, const Field&>;
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<Compiled>> started;
  std::vector<Compiled> done;
  while (done.size() < trials.size()) {
    if (started.size() < std::min(trials.size(), done.size() + cores)) {
      started.push_back(std::async(std::launch::async, compile, std::cref(trials[started.size()].field)));
    } else {
      done.push_back(started[done.size()].get());
    }
  }
  return done;
}

}  // namespace gpucrypt::fieldgen
