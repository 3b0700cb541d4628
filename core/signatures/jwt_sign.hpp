// The jwt-sign command's operation: compact JSON Web Tokens (RFC 7515, 7518, 7519, 8037 and 8812).
#pragma once

#include <optional>

#include "core/engine/operation.hpp"
#include "core/keys/key_ring.hpp"

namespace gpucrypt {

/// The key decides whatever is absent.
struct JwtOptions {
  std::optional<std::string> algorithm;
  std::optional<std::string> key_id;
  bool check = true;
};

std::vector<std::string_view> jwt_algorithms();

/// Throws a JobError for a key that does not go with the algorithm.
std::unique_ptr<Operation> make_jwt_sign(KeyRing keys, const JwtOptions& options);

}  // namespace gpucrypt
