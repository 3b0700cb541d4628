// A table that is too large to make on the host and upload. The device that will read it computes it.
#pragma once

#include <span>

#include "kernels/stage/program.hpp"

namespace gpucrypt {

/// The table is the outputs of a program. That has the same constants as the one that reads the table, which
/// lies after them.
struct TableFilling {
  Program program;
  std::vector<Byte> inputs;
  std::size_t offset;  ///< From the start of the constants.

  std::size_t items() const { return inputs.size() / program.input_bytes; }
  std::size_t end() const { return offset + items() * program.output_bytes; }
};

}  // namespace gpucrypt
