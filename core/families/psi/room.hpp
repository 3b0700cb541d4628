// How long a list may be. No step takes more than `kBytesForEach` for each identifier of the longer list.
#pragma once

#include <cstdint>
#include <string_view>

namespace gpucrypt::psi {

inline constexpr std::uint64_t kBytesForEach = 100;

/// The memory that was free when it was made.
class Room {
 public:
  Room();

  std::uint64_t most_identifiers() const { return most_identifiers_; }
  /// Throws a JobError that says how to split `list`, unless so many fit.
  void require(std::uint64_t identifiers, std::string_view list) const;

 private:
  std::uint64_t most_identifiers_;
};

}  // namespace gpucrypt::psi
