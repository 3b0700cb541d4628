// Threads that wait for the next task when theirs has ended, since starting one can take longer than a job.
#pragma once

#include <functional>
#include <future>

namespace gpucrypt {

/// Runs `task`, which throws nothing, on a thread of its own. Throws a std::system_error if there is none to
/// be had.
std::future<void> run_on_spare_thread(std::function<void()> task);

/// Ends the threads that have no task.
void retire_spare_threads();

}  // namespace gpucrypt
