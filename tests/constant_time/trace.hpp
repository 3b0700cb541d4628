// What the tracer keeps for each GPU thread.
#pragma once

#include <cstdint>

namespace gpucrypt::test {

struct ThreadTrace {
  std::uint64_t hash;
  std::uint64_t accesses;
};

inline constexpr unsigned kTracedThreads = 1 << 14;

}  // namespace gpucrypt::test
