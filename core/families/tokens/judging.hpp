// From a block's tokens to their verdicts. The host reads their JSON, and the device checks their signatures.
#pragma once

#include "core/engine/operation.hpp"
#include "core/families/tokens/claims.hpp"
#include "core/families/tokens/trusted_keys.hpp"

namespace gpucrypt {

inline constexpr Field kTokenField{
    .slot = 0, .name = "token", .type = Type::text, .role = Field::Role::main, .is_secret = true};

/// The column of each result that a job gives. Without `valid`, an invalid token is an error, so that in the
/// library it cannot pass for a result.
struct Reply {
  std::optional<std::size_t> valid;
  std::optional<std::size_t> claims;
  std::optional<std::size_t> reason;
  std::optional<std::size_t> detail;
};

/// Without `rules`, only signatures are checked.
void judge_tokens(Block& block, const TrustedKeys& keys, const std::optional<ClaimRules>& rules,
                  const Reply& reply);

}  // namespace gpucrypt
