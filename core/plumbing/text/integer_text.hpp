// Integers as text: decimal or 0x hex, exact at any length. Only lengths choose branches or addresses.
#pragma once

#include <optional>
#include <string_view>

#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

/// Reads a non-negative integer, which has no leading zero limb. Throws an ItemError whose message starts
/// with `field`; beyond `max_bits` it does so without converting, and names the limit.
LimbView parse_integer(std::string_view text, int max_bits, std::string_view field, Arena& arena);
Integer parse_integer(std::string_view text, int max_bits, std::string_view field);
/// The same for a value with no space around it. Empty where the others would throw.
std::optional<LimbView> try_parse_integer(std::string_view text, int max_bits, Arena& arena);

struct SignedInteger {
  LimbView magnitude;
  bool negative;
};

/// As `parse_integer`, but takes a minus sign.
SignedInteger parse_signed_integer(std::string_view text, int max_bits, std::string_view field, Arena& arena);

/// Appends 0x and lower-case digits. Leading zeros stay only if it is to be `padded`.
void append_hex(ByteView big_endian, bool padded, Buffer& text);

/// `scratch` spares an allocation for each number.
void append_decimal(ByteView big_endian, SecretVector<Limb>& scratch, Buffer& text);

/// Hex without letters is also decimal. True for digits that are written as keys and digests are in hex: with
/// leading zeros or, where bytes are hex, at one of their usual lengths.
bool may_be_bare_hex(std::string_view text, bool bytes_are_hex);
/// The same, as an ItemError that starts with `field`.
void refuse_possible_bare_hex(std::string_view text, bool bytes_are_hex, std::string_view field);

}  // namespace gpucrypt
