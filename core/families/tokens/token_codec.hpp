// One thread's way from a token to its verdict.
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

/// `keys` and `rules` must outlast it. Without `rules`, only signatures are checked.
std::unique_ptr<Codec> make_token_codec(const TrustedKeys& keys, const std::optional<ClaimRules>& rules,
                                        const Reply& reply);

}  // namespace gpucrypt
