// The library asks little of its caller's stack.
#pragma once

#include <functional>

namespace gpucrypt {

/// Runs `work` on this thread if its stack has room, and else on a new one. Needs the `ForkGate`.
void with_stack_room(const std::function<void()>& work);

/// The engine's workers have the program's default stack. Throws a JobError if that is too small for them.
void require_worker_stacks();

}  // namespace gpucrypt
