#pragma once

#include <condition_variable>
#include <mutex>

namespace gpucrypt {

/// A counting semaphore that std::unique_lock can hold. (That of libstdc++ 12 can miss a wake-up.)
class Permits {
 public:
  explicit Permits(int count) : left_(count) {}

  void lock() {
    std::unique_lock guard(mutex_);
    returned_.wait(guard, [this] { return left_ > 0; });
    --left_;
  }

  void unlock() {
    const std::scoped_lock guard(mutex_);
    ++left_;
    returned_.notify_one();
  }

 private:
  std::mutex mutex_;
  std::condition_variable returned_;
  int left_;
};

}  // namespace gpucrypt
