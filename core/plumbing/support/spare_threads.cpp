#include "core/plumbing/support/spare_threads.hpp"

#include <pthread.h>

#include <condition_variable>
#include <csignal>
#include <list>
#include <mutex>
#include <thread>

namespace gpucrypt {
namespace {

struct Spare {
  std::thread thread;
  std::condition_variable wake;
  std::function<void()> task;
  std::promise<void> done;
  sigset_t signals{};  ///< Those that the task's giver blocks.
  bool is_retired = false;
};

class Spares {
 public:
  std::future<void> run(std::function<void()> task) {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) {
      std::list<Spare> fresh(1);
      fresh.front().thread = std::thread(&Spares::serve, this, fresh.begin());
      idle_.splice(idle_.begin(), fresh);
    }
    Spare& spare = idle_.front();
    busy_.splice(busy_.begin(), idle_, idle_.begin());
    ::pthread_sigmask(SIG_BLOCK, nullptr, &spare.signals);
    spare.task = std::move(task);
    spare.done = {};
    spare.wake.notify_one();
    return spare.done.get_future();
  }

  void retire() {
    std::list<Spare> leaving;
    std::unique_lock lock(mutex_);
    leaving.splice(leaving.begin(), idle_);
    for (Spare& spare : leaving) {
      spare.is_retired = true;
      spare.wake.notify_one();
    }
    lock.unlock();
    for (Spare& spare : leaving) spare.thread.join();
  }

 private:
  // An idle thread takes no signal, which the program may be waiting for elsewhere.
  void serve(std::list<Spare>::iterator self) {
    sigset_t all;
    ::sigfillset(&all);
    std::unique_lock lock(mutex_);
    while (true) {
      self->wake.wait(lock, [&] { return self->task || self->is_retired; });
      if (self->is_retired) return;
      lock.unlock();
      ::pthread_sigmask(SIG_SETMASK, &self->signals, nullptr);
      self->task();
      ::pthread_sigmask(SIG_SETMASK, &all, nullptr);
      lock.lock();
      self->task = nullptr;
      idle_.splice(idle_.begin(), busy_, self);
      self->done.set_value();
    }
  }

  std::mutex mutex_;
  std::list<Spare> idle_;  ///< The last used first.
  std::list<Spare> busy_;
};

/// Never destroyed, since its threads may outlast `main`.
Spares& spares() {
  static auto* const all = new Spares;
  return *all;
}

}  // namespace

std::future<void> run_on_spare_thread(std::function<void()> task) { return spares().run(std::move(task)); }

void retire_spare_threads() { spares().retire(); }

}  // namespace gpucrypt
