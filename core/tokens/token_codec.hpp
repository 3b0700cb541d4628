// One thread's way from a token to its verdict.
#pragma once

#include "core/engine/operation.hpp"
#include "core/tokens/claims.hpp"
#include "core/tokens/trusted_keys.hpp"

namespace gpucrypt {

inline constexpr Field kTokenField{
    .slot = 0, .name = "token", .type = Type::text, .role = Field::Role::main, .is_secret = true};

/// The results that a job gives.
enum class Reply {
  in_full,
  without_claims,
  verdict_alone,    ///< For binary output.
  claims_or_error,  ///< For the library, where an invalid token must not pass for a result.
};

/// `keys` and `rules` must outlast it. Without `rules`, only signatures are checked.
std::unique_ptr<Codec> make_token_codec(const TrustedKeys& keys, const std::optional<ClaimRules>& rules,
                                        Reply reply);

}  // namespace gpucrypt
