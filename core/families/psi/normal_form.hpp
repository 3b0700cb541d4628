// The one spelling that both parties give an identifier.
#pragma once

#include <array>

#include "core/plumbing/support/buffer.hpp"

namespace gpucrypt::psi {

/// Files hold these numbers.
enum class Normalization : std::uint32_t { none, text };
inline constexpr std::array<std::string_view, 2> kNormalizations = {"none", "text"};

/// Throws a JobError.
Normalization parse_normalization(std::string_view name);

/// `text` without white space around it, folded to one case and composed. It lies in `room`. Throws an
/// ItemError if it is not UTF-8.
std::string_view normal_form(std::string_view text, Buffer& room);

}  // namespace gpucrypt::psi
