// Integers as text: decimal or 0x hex, exact at any length. Only lengths choose branches or addresses.
#pragma once

#include <string_view>

#include "core/support/bytes.hpp"

namespace gpucrypt {

/// Sets `limbs` to a non-negative integer, with no leading zero limb. Throws an ItemError whose message
/// starts with `field`; beyond `max_bits` it does so without converting, and names the limit.
void parse_integer(std::string_view text, int max_bits, std::string_view field, SecretVector<Limb>& limbs);

/// Appends 0x and lower-case digits, padded with zeros to `width_bytes`.
void append_hex(LimbView limbs, std::size_t width_bytes, SecretBytes& text);

/// `scratch` spares an allocation for each number.
void append_decimal(LimbView limbs, SecretVector<Limb>& scratch, SecretBytes& text);

}  // namespace gpucrypt
