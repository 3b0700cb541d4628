// A warp on the host. Each lane is a fiber that runs until it exchanges data, so the host executes
// the same per-thread source as the GPU.
#pragma once

#include <functional>

#include "kernels/target/target.hpp"

namespace gpucrypt::host_warp {

/// What one lane puts into an exchange.
struct Offer {
  alignas(16) Limb limbs[64];
};

/// Calls `body(lane)` for each of the 32 lanes. `body` must not throw.
void run(const std::function<void(int)>& body);

/// The lane that is running.
int lane();

/// Where the running lane writes its part of the next exchange.
Offer& offer();

/// Waits for all lanes, then returns their offers, which last until this lane's next exchange.
/// Aborts if a lane has ended: the GPU leaves that undefined.
const Offer* exchange();

}  // namespace gpucrypt::host_warp
