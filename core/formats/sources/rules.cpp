#include "core/formats/sources/rules.hpp"

#include <fmt/format.h>

#include "core/support/error.hpp"

namespace gpucrypt {

const Field* field_named(std::string_view name, Holder holder, const InputOptions& options,
                         const Schema& schema) {
  const Field* const field = options.naming.field_in(name, schema);
  if (field == nullptr || options.naming.names(field->name)) return field;
  if (field->consent == Field::Consent::never ||
      (field->consent == Field::Consent::in_tables && holder != Holder::table))
    return field;
  throw JobError(
      fmt::format("{0} '{1}', which does harm if it is taken for gpucrypt's {1} by accident; give --field "
                  "{1}={1} to read it as that, or --field {1}= to leave it",
                  holder == Holder::table ? "the table has a column" : "a record has a member", field->name));
}

}  // namespace gpucrypt
