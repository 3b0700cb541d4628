// The columns that a table of results takes over from its input.
#pragma once

#include "core/frontends/formats/sources/record_reader.hpp"

namespace gpucrypt {

/// What results will repeat of each record, as far as the start of the input tells. Needs a reader that has
/// started and has not been read from.
std::vector<KeptColumn> kept_columns(RecordReader& input);

}  // namespace gpucrypt
