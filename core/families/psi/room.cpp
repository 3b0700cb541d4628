#include "core/families/psi/room.hpp"

#include <fmt/format.h>

#include "core/engine/host_limits.hpp"
#include "core/plumbing/support/error.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt::psi {

// A row's number has 32 bits.
Room::Room() : most_identifiers_(std::clamp<std::uint64_t>(usable_memory() / kBytesForEach, 1, UINT32_MAX)) {}

void Room::require(std::uint64_t identifiers, std::string_view list) const {
  if (identifiers <= most_identifiers_) return;
  throw JobError(fmt::format(
      "{} has about {} identifiers, and the free memory holds {} at {} bytes each; split its rows "
      "into {} or more parts, and give each part its own exchange with the whole of the other list",
      list, identifiers, most_identifiers_, kBytesForEach, (identifiers - 1) / most_identifiers_ + 1));
}

}  // namespace gpucrypt::psi
