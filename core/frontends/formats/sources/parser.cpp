#include "core/frontends/formats/sources/parser.hpp"

#include <fmt/format.h>

#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {

void refuse_record(ErrorCode code, std::string_view field, std::string_view fault) {
  throw ItemError(code, fmt::format("{}: {}", field, fault));
}

const Field& main_field_of(const Schema& schema) {
  if (const Field* field = schema.main()) return *field;
  refuse_record(ErrorCode::bad_record, "record", "this command needs a JSON object, not a bare value");
}

}  // namespace gpucrypt
