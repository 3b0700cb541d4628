// What a spreadsheet makes of a long number, such as an id, in a column that is not formatted as text.
#pragma once

#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {

inline constexpr std::string_view kRoundedNumber =
    "a spreadsheet has rounded this number, and its digits are lost; export it again from a column formatted "
    "as text";

/// As 1.23457E+18, or 1,23457E+18 where the comma is the decimal mark.
inline bool is_rounded_number(std::string_view text) {
  if (text.size() < 5 || text.size() > 24 || !is_digit(text.front()) || !is_digit(text.back())) return false;
  const std::size_t sign = text.find('+');
  if (sign == std::string_view::npos || to_lower(text[sign - 1]) != 'e') return false;
  const std::string_view exponent = text.substr(sign + 1);
  return contains_only(text.substr(0, sign - 1), "0123456789.,") && exponent.size() >= 2 &&
         std::ranges::all_of(exponent, is_digit);
}

}  // namespace gpucrypt
