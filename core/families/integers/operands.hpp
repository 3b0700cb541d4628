// Integers that either each item or the whole job gives.
#pragma once

#include "core/command/batch_command.hpp"

namespace gpucrypt {

Option integer_option(std::string_view name, std::string_view help, bool secret);
Option modulus_option();
/// Throws a JobError, also for zero.
std::optional<Integer> read_modulus(const Arguments& arguments, int max_bits);

/// Throws an ItemError if the record has no value of its own, and none is `shared`.
void require_operand(const Record& record, const Field& field, bool shared);

/// For the faults of the integers' codecs.
ItemError explain_operand(const Fault& fault, std::string_view field);

/// For `Operation::identity`.
std::string identity_of(const std::optional<Integer>& value);

}  // namespace gpucrypt
