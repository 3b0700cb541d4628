// The plans of Ed25519; kernels/signature/ed25519.hpp has the stages.
#pragma once

#include "core/families/signatures/ed25519/problems.hpp"
#include "core/families/signatures/program.hpp"

namespace gpucrypt {

Plan make_plan(const Ed25519SignProblem& problem, const SignatureMethod& method);
Plan make_plan(const Ed25519VerifyProblem& problem, const SignatureMethod& method);

}  // namespace gpucrypt
