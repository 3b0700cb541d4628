// Modular exponentiation on the CPU.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/integers/modexp_problem.hpp"

namespace gpucrypt {

/// By OpenSSL, for an odd modulus.
std::unique_ptr<Routine> make_odd_modexp_routine(const ModexpProblem& problem);

/// By GMP's mpn_sec_powm, for an odd modulus.
std::unique_ptr<Routine> make_short_modexp_routine(const ModexpProblem& problem);

/// By GMP's side-channel silent functions, for any modulus.
std::unique_ptr<Routine> make_silent_modexp_routine(const ModexpProblem& problem);

/// By GMP's mpz_powm, for any modulus.
std::unique_ptr<Routine> make_modexp_routine_vartime(const ModexpProblem& problem);

}  // namespace gpucrypt
