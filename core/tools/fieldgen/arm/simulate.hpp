// Runs allocated ARM code on any host, so that --tune can check a candidate without an ARM processor.
#pragma once

#include <initializer_list>

#include "core/plumbing/support/bytes.hpp"
#include "core/tools/fieldgen/arm/instruction.hpp"

namespace gpucrypt::fieldgen::arm {

/// Calls a function whose parameters are all arrays of as many limbs as `out`.
void simulate(const Function& function, std::span<Limb> out, std::initializer_list<LimbView> inputs);

}  // namespace gpucrypt::fieldgen::arm
