// RSA on the CPU, by OpenSSL.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/rsa/problems.hpp"

namespace gpucrypt {

std::unique_ptr<Routine> make_rsa_public_routine(const RsaPublicProblem& problem);
std::unique_ptr<Routine> make_rsa_private_routine(const RsaPrivateProblem& problem);

}  // namespace gpucrypt
