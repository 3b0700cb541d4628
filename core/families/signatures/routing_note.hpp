// The start of a record's note, which takes its outcome back to the right key.
#pragma once

#include <cstdint>

#include "core/engine/operation.hpp"

namespace gpucrypt {

struct RoutingNote {
  std::size_t key;
  ByteView kept;  ///< Whatever else the operation needs for its result.

  /// Call this before the signer or verifier adds its own note.
  void add_to(Packer& packer) const {
    const Header header = {static_cast<std::uint32_t>(key), static_cast<std::uint32_t>(kept.size())};
    packer.add_note({reinterpret_cast<const Byte*>(&header), sizeof header});
    packer.add_note(kept);
  }

  /// Leaves `outcome` with the note of the signer or verifier alone.
  static RoutingNote take_from(Outcome& outcome) {
    Header header;
    std::memcpy(&header, outcome.note.data(), sizeof header);
    const ByteView rest = outcome.note.subspan(sizeof header);
    outcome.note = rest.subspan(header.kept_bytes);
    return {header.key, rest.first(header.kept_bytes)};
  }

 private:
  struct Header {
    std::uint32_t key;
    std::uint32_t kept_bytes;
  };
};

}  // namespace gpucrypt
