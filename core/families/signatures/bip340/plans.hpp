// The plans of BIP-340; kernels/signature/bip340.hpp has the stages.
#pragma once

#include "core/families/signatures/bip340/problems.hpp"
#include "core/families/signatures/program.hpp"

namespace gpucrypt {

Plan make_plan(const Bip340SignProblem& problem, const SignatureMethod& method);
Plan make_plan(const Bip340VerifyProblem& problem, const SignatureMethod& method);

}  // namespace gpucrypt
