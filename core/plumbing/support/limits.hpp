// The limits on input that hold for every command.
#pragma once

#include <cstddef>

namespace gpucrypt {

inline constexpr std::size_t kMebibyte = std::size_t{1} << 20;
inline constexpr std::size_t kMaxRecordBytes = 16 * kMebibyte;
inline constexpr int kMaxJsonDepth = 64;

}  // namespace gpucrypt
