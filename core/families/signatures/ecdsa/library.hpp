// ECDSA on the CPU, by OpenSSL. A problem must outlast its routine.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/signatures/ecdsa/recovery_problem.hpp"

namespace gpucrypt {

std::unique_ptr<Routine> make_routine(const EcdsaSignProblem& problem);
std::unique_ptr<Routine> make_routine(const EcdsaVerifyProblem& problem);
std::unique_ptr<Routine> make_routine(const RecoveryProblem& problem);

void add_openssl_ecdsa_rows(std::vector<Kernel>& rows);

}  // namespace gpucrypt
