// RSA signatures.
#pragma once

#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

std::unique_ptr<Signer> make_rsa_signer(const Key& key, const SchemeOptions& options);
std::unique_ptr<Verifier> make_rsa_verifier(const Key& key, const SchemeOptions& options);
/// Each record brings its own key.
std::unique_ptr<Verifier> make_rsa_verifier(const SchemeOptions& options);

}  // namespace gpucrypt
