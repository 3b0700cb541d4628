// Paillier's scheme on the CPU. OpenSSL takes the powers, and GMP's side-channel silent functions the rest.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/families/paillier/problems.hpp"

namespace gpucrypt {

std::unique_ptr<Routine> make_paillier_encrypt_routine(const PaillierEncryptProblem& problem);
std::unique_ptr<Routine> make_paillier_decrypt_routine(const PaillierDecryptProblem& problem);
std::unique_ptr<Routine> make_paillier_add_routine(const PaillierAddProblem& problem);

}  // namespace gpucrypt
