#pragma once

#include <array>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace gpucrypt {

/// A counting semaphore that std::unique_lock can hold, and that serves in order of arrival.
class Permits {
 public:
  explicit Permits(int count) : issued_(count) {}

  void lock() {
    std::unique_lock guard(mutex_);
    const std::uint64_t place = arrived_++;
    wake_[place % wake_.size()].wait(guard, [&] { return place < issued_; });
  }

  void unlock() {
    const std::scoped_lock guard(mutex_);
    wake_[issued_++ % wake_.size()].notify_all();
  }

 private:
  std::mutex mutex_;
  std::array<std::condition_variable, 64> wake_;  ///< By place in line, so that only the next thread wakes.
  std::uint64_t arrived_ = 0;
  std::uint64_t issued_;
};

}  // namespace gpucrypt
