#include "kernels/target/host_warp.hpp"

#include <array>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace gpucrypt::host_warp {
namespace {

namespace context = boost::context;

/// A lane's stack. It outlives the fibers that borrow it, since mapping one costs system calls.
class Stack {
 public:
  struct Loan {
    context::stack_context stack;
    context::stack_context allocate() const { return stack; }
    void deallocate(context::stack_context& /*returned*/) const {}
  };

  Stack() : stack_(allocator_.allocate()) {}
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { allocator_.deallocate(stack_); }

  Loan lend() const { return {stack_}; }

 private:
  context::protected_fixedsize_stack allocator_{512 << 10};
  context::stack_context stack_;
};

struct Warp {
  // Two sets take turns, so that a lane may offer again before later lanes have read.
  Offer offers[2][kWarpLanes];
  int round = 0;
  int lane = 0;
  std::array<context::fiber, kWarpLanes> scheduler;

  ~Warp() { explicit_bzero(offers, sizeof offers); }
};

thread_local Warp* running = nullptr;

}  // namespace

void run(const std::function<void(int)>& body) {
  thread_local const std::array<Stack, kWarpLanes> stacks;
  Warp warp;
  running = &warp;
  std::array<context::fiber, kWarpLanes> lanes;
  for (int i = 0; i < kWarpLanes; ++i) {
    lanes[i] =
        context::fiber(std::allocator_arg, stacks[i].lend(), [&warp, &body, i](context::fiber&& caller) {
          warp.scheduler[i] = std::move(caller);
          body(i);
          return std::move(warp.scheduler[i]);
        });
  }
  for (int waiting = kWarpLanes; waiting > 0; warp.round ^= 1) {
    waiting = 0;
    for (warp.lane = 0; warp.lane < kWarpLanes; ++warp.lane) {
      lanes[warp.lane] = std::move(lanes[warp.lane]).resume();
      waiting += lanes[warp.lane] ? 1 : 0;
    }
    if (waiting % kWarpLanes != 0) {
      std::fputs("gpucrypt: internal error: a lane ended while others waited for it\n", stderr);
      std::abort();
    }
  }
  running = nullptr;
}

int lane() { return running->lane; }

Offer& offer() { return running->offers[running->round][running->lane]; }

const Offer* exchange() {
  Warp& warp = *running;
  const Offer* offers = warp.offers[warp.round];
  context::fiber& scheduler = warp.scheduler[warp.lane];
  scheduler = std::move(scheduler).resume();
  return offers;
}

}  // namespace gpucrypt::host_warp
