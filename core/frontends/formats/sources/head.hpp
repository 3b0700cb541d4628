// Reads the start of the input, and waits on a pipe for no more of it than tells how its records are written.
#pragma once

#include "core/frontends/formats/sources/parser.hpp"
#include "core/plumbing/files/text_source.hpp"

namespace gpucrypt {

/// Sets the framing and any header. Leaves `source` at the first record, and returns the bytes before that.
/// Throws a JobError.
std::size_t read_head(TextSource& source, Reading& reading);

}  // namespace gpucrypt
