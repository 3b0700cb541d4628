// The plans of ECDSA; kernels/signature/ecdsa.hpp and recovery.hpp have the stages.
#pragma once

#include "core/families/signatures/ecdsa/recovery_problem.hpp"
#include "core/families/signatures/program.hpp"

namespace gpucrypt {

Plan make_plan(const EcdsaSignProblem& problem, const SignatureMethod& method);
Plan make_plan(const EcdsaVerifyProblem& problem, const SignatureMethod& method);
Plan make_plan(const RecoveryProblem& problem, const SignatureMethod& method);

}  // namespace gpucrypt
