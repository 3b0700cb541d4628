#include "core/api/own_thread.hpp"

#include <fmt/format.h>
#include <pthread.h>

#include <future>
#include <system_error>

#include "core/support/error.hpp"
#include "core/support/limits.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kOwnStackBytes = 8 * kMebibyte;
constexpr std::size_t kLeastWorkerStackKibibytes = 512;

}  // namespace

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
