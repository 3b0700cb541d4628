// Where the syntax of a small JSON file breaks.
#pragma once

#include <optional>
#include <string>

namespace gpucrypt {

/// " at line L, column C: CAUSE", with `hint` if no cause can be seen. Quotes nothing, and leaves no secret
/// in freed memory. Empty if the syntax is sound.
std::optional<std::string> locate_json_fault(std::string_view text, std::string_view hint = {});

}  // namespace gpucrypt
