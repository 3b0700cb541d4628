// What the names in a record mean to a job, and which are too doubtful to pass. JSON records and tables both
// go by these rules.
#pragma once

#include "core/frontends/formats/sources/input_options.hpp"

namespace gpucrypt {

enum class Holder { json_record, table };

/// The field that a member or column gives, or null. Throws a JobError if that needs a --field which the job
/// lacks.
const Field* field_named(std::string_view name, Holder holder, const InputOptions& options,
                         const Schema& schema);

/// The setting that a member or column which is no field has the name of, unless --field says otherwise.
const Setting* setting_named(std::string_view name, const InputOptions& options);
/// Throws the ItemError of a record that disagrees with it.
[[noreturn]] void refuse_setting(const Setting& setting);

/// The message for a name that is one edit away from a field of five letters or more which `names` lack, with
/// nothing in its place.
std::optional<std::string> find_misspelling(std::span<const std::string> names, const InputOptions& options,
                                            const Schema& schema);

/// The fields that --field says a record has, and that `names` lack. No default may take their place.
std::vector<const Field*> lost_fields(std::span<const std::string> names, const InputOptions& options,
                                      const Schema& schema);

/// For a record's own `error`, as against an earlier job's. Throws a JobError if it is kept, since this job's
/// errors would replace it.
void protect_own_error(const Naming& naming);

}  // namespace gpucrypt
