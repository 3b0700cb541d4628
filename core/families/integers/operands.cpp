#include "core/families/integers/operands.hpp"

#include <fmt/format.h>

#include "kernels/codecs/integers.hpp"

namespace gpucrypt {

Option integer_option(std::string_view name, std::string_view help, bool secret) {
  return {
      .name = name, .kind = Option::Kind::integer, .help = help, .placeholder = "N|@FILE", .secret = secret};
}

Option modulus_option() { return integer_option("modulus", "The modulus for records without one", false); }

std::optional<Integer> read_modulus(const Arguments& arguments, int max_bits) {
  std::optional<Integer> modulus = arguments.integer("modulus", max_bits);
  if (modulus == 0) throw JobError("--modulus: must not be 0");
  return modulus;
}

void require_operand(const Record& record, const Field& field, bool shared) {
  if (record.has(field)) return;
  if (!shared) {
    throw ItemError(ErrorCode::missing_field,
                    fmt::format("{0}: missing; give it in the record or with --{0}", field.name));
  }
  if (field.role == Field::Role::main) record.allow_default(field);
}

ItemError explain_operand(const Fault& fault, std::string_view field) {
  if (fault.reason == Reason::zero) return {ErrorCode::out_of_range, fmt::format("{}: must not be 0", field)};
  return {ErrorCode::not_invertible, fault.detail == kAsRadix
                                         ? "modulus: must be odd, or the radix has no inverse"
                                         : "a: has a factor in common with the modulus, so no inverse"};
}

std::string identity_of(const std::optional<Integer>& value) {
  return (value ? value->get_str(16) : "") + ";";
}

}  // namespace gpucrypt
