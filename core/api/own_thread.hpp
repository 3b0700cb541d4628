// The library's work runs on threads of its own, so that it asks little of its caller's stack.
#pragma once

#include <functional>

namespace gpucrypt {

/// Runs `work` on a thread with a large stack, and passes on its exception. That thread has ended on return,
/// and with it whatever OpenSSL keeps for a thread, and takes a lock to free.
void on_own_thread(const std::function<void()>& work);

/// The engine's workers have the program's default stack. Throws a JobError if that is too small for them.
void require_worker_stacks();

}  // namespace gpucrypt
