// What the names in a record mean to a job, and which are too doubtful to pass. JSON records and tables both
// go by these rules.
#pragma once

#include "core/formats/sources/input_options.hpp"

namespace gpucrypt {

enum class Holder { json_record, table };

/// The field that a member or column gives, or null. Throws a JobError if that needs a --field which the job
/// lacks.
const Field* field_named(std::string_view name, Holder holder, const InputOptions& options,
                         const Schema& schema);

}  // namespace gpucrypt
