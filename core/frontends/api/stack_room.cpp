#include "core/frontends/api/stack_room.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>
#include <pthread.h>
#include <unistd.h>

#include <future>
#include <system_error>

#include "core/frontends/api/fork_gate.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kOwnStackBytes = 8 * kMebibyte;
constexpr std::size_t kLeastWorkerStackKibibytes = 512;

/// A caller's thread on which the library works.
class GuestThread {
 public:
  GuestThread() {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return;
    ::pthread_attr_getstack(&attributes, &stack_bottom_, &stack_bytes_);
    ::pthread_attr_destroy(&attributes);
  }
  GuestThread(const GuestThread&) = delete;
  GuestThread& operator=(const GuestThread&) = delete;

  /// OpenSSL takes a lock to free what it keeps for a thread, which a fork must not copy.
  ~GuestThread() {
    if (::gettid() == ::getpid()) return;
    const ForkGate gate;
    OPENSSL_thread_stop();
  }

  /// A coroutine's stack lies elsewhere, and has an unknown size.
  bool has_room() const {
    const auto left = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) -
                      reinterpret_cast<std::uintptr_t>(stack_bottom_);
    return left <= stack_bytes_ && left >= 2 * 1024 * kLeastWorkerStackKibibytes;
  }

 private:
  void* stack_bottom_ = nullptr;
  std::size_t stack_bytes_ = 0;
};

void on_own_thread(const std::function<void()>& work) {
  using Task = std::packaged_task<void()>;
  Task task(work);
  const auto start = [](void* given) -> void* {
    (*static_cast<Task*>(given))();
    return nullptr;
  };
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kOwnStackBytes);
  pthread_t thread{};
  const int failure = ::pthread_create(&thread, &attributes, start, &task);
  ::pthread_attr_destroy(&attributes);
  if (failure != 0) throw std::system_error(failure, std::generic_category(), "cannot start a thread");
  ::pthread_join(thread, nullptr);
  task.get_future().get();
}

}  // namespace

void with_stack_room(const std::function<void()>& work) {
  thread_local const GuestThread here;
  here.has_room() ? work() : on_own_thread(work);
}

void require_worker_stacks() {
  pthread_attr_t attributes;
  std::size_t bytes = 0;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_getstacksize(&attributes, &bytes);
  ::pthread_attr_destroy(&attributes);
  if (bytes / 1024 >= kLeastWorkerStackKibibytes) return;
  throw JobError(
      fmt::format("this program's threads have {} KiB of stack, and gpucrypt's need {}; raise ulimit -s",
                  bytes / 1024, kLeastWorkerStackKibibytes));
}

}  // namespace gpucrypt
