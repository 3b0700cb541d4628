#include "core/frontends/api/fork_gate.hpp"

#include <pthread.h>

#include <atomic>
#include <chrono>
#include <thread>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/spare_threads.hpp"

namespace gpucrypt {
namespace {

constexpr std::chrono::seconds kLongestForkWait{3};
constexpr std::chrono::microseconds kGatePoll{100};

// A mutex here could itself be copied while locked. Each side raises its own count before it reads the
// other's, so that they cannot both go ahead.
std::atomic<int> gate_holders = 0;
std::atomic<int> waiting_forks = 0;
thread_local bool fork_gave_up = false;
bool forked_in_mid_work = false;

void enter_gate() {
  for (++gate_holders; waiting_forks > 0; ++gate_holders) {
    --gate_holders;
    while (waiting_forks > 0) std::this_thread::sleep_for(kGatePoll);
  }
}

void before_fork() {
  ++waiting_forks;
  const auto deadline = std::chrono::steady_clock::now() + kLongestForkWait;
  fork_gave_up = false;
  while (gate_holders > 0 && !fork_gave_up) {
    fork_gave_up = std::chrono::steady_clock::now() > deadline;
    std::this_thread::sleep_for(kGatePoll);
  }
  retire_spare_threads();
}

void in_fork_parent() { --waiting_forks; }

void in_fork_child() {
  gate_holders = 0;
  waiting_forks = 0;
  forked_in_mid_work |= fork_gave_up;
}

[[maybe_unused]] const int kWatchesForks = ::pthread_atfork(before_fork, in_fork_parent, in_fork_child);

}  // namespace

ForkGate::ForkGate() { enter_gate(); }
ForkGate::~ForkGate() { --gate_holders; }

void ForkGate::require_clean_fork() {
  if (!forked_in_mid_work) return;
  throw JobError(
      "this process was forked while another thread was in a long step of gpucrypt, so it cannot use it; "
      "fork "
      "between calls, or start workers by spawning");
}

bool ForkGate::fork_waits() { return waiting_forks > 0; }

void ForkGate::let_fork_pass() {
  --gate_holders;
  enter_gate();
}

}  // namespace gpucrypt
