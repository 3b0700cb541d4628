#pragma once

#include <atomic>
#include <future>
#include <vector>

namespace gpucrypt {

/// Calls `body(index)` for each index below `count`, on up to `threads` threads. Passes on an exception.
/// Where the system has too few threads, the calling one takes the rest.
template <class Body>
void parallel_for(std::size_t count, int threads, Body body) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers;
  for (std::size_t i = 0; i < std::min<std::size_t>(count, threads); ++i) {
    workers.push_back(std::async(std::launch::async | std::launch::deferred, [&] {
      for (std::size_t index = next++; index < count; index = next++) body(index);
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
}

}  // namespace gpucrypt
