// How `selftest` and `bench` name the rows of the registry, and pick them by words.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// "rsa-private RSA-2048 m-ary tensor", followed by " variable-time" where that is so.
std::string label_of(const Kernel& kernel);

/// True if `label` has every word of `filter`, ignoring case. A word that starts with "!" must be absent, and
/// commas separate alternative filters.
bool matches(std::string_view label, std::string_view filter);

/// The project's own kernels whose label matches. Throws a JobError if there are none.
std::vector<const Kernel*> own_kernels_matching(std::string_view filter);

/// The same, followed by the library rows that can be tried.
std::vector<const Kernel*> rows_matching(std::string_view filter);

std::vector<const Kernel*> addresses_of(std::span<const Kernel> rows);

/// True if `filter` would not match `row` without its library or multiplier, as with "crypto_mb".
bool asks_for_arith(std::string_view filter, const Kernel& row);

}  // namespace gpucrypt
