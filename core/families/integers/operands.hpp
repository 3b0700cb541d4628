// Integers that either each item or the whole job gives.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

Option integer_option(std::string_view name, std::string_view help, bool secret);
Option modulus_option();
/// Throws a JobError, also for zero.
std::optional<Integer> read_modulus(const Arguments& arguments, int max_bits);

/// The item's own value, if it has one. Throws an ItemError if it has none and none is shared.
std::optional<LimbView> own_value(const Item& item, const Field& field, bool shared);

/// For `Operation::identity`.
std::string identity_of(const std::optional<Integer>& value);

/// Sets the first result, as wide as `modulus`, which is empty if the job shares one, and at least
/// `least_width`.
void set_residue(Answers& answers, ByteView little_endian, LimbView modulus, std::size_t least_width);

}  // namespace gpucrypt
