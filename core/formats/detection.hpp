// What `--input-format auto` makes of the start of the input.
#pragma once

#include <optional>
#include <string_view>

#include "core/formats/block.hpp"

namespace gpucrypt {

/// Empty if it takes more text to tell, which it never does once `last` is set. A producer may be waiting for
/// an answer, so one whole record is always enough. For a file of another kind, throws a JobError that says
/// what to do.
std::optional<Layout> detect_layout(std::string_view head, bool last);

/// The same for a named format, where only the line end is open.
std::optional<Layout> detect_line_end(Layout::Syntax syntax, std::string_view head, bool last);

}  // namespace gpucrypt
