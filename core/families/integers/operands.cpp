#include "core/families/integers/operands.hpp"

#include <fmt/format.h>

#include "core/families/integers/size_classes.hpp"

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

std::optional<LimbView> own_value(const Item& item, const Field& field, bool shared) {
  if (item.has(field)) return item.integer(field);
  if (!shared) {
    throw ItemError(ErrorCode::missing_field,
                    fmt::format("{0}: missing; give it in the record or with --{0}", field.name));
  }
  if (field.role == Field::Role::main) item.allow_default(field);
  return std::nullopt;
}

std::string identity_of(const std::optional<Integer>& value) {
  return (value ? value->get_str(16) : "") + ";";
}

void set_residue(Answers& answers, ByteView little_endian, LimbView modulus, std::size_t least_width) {
  const std::size_t width = divide_up(bit_length(without_leading_zeros(modulus)), 8);
  answers.set_integer(0, little_endian, std::max(width, least_width));
}

}  // namespace gpucrypt
