#pragma once

#include <cstdint>

namespace gpucrypt {

struct Tally {
  std::uint64_t records = 0;
  std::uint64_t failed = 0;

  Tally& operator+=(const Tally& more) {
    records += more.records;
    failed += more.failed;
    return *this;
  }
};

}  // namespace gpucrypt
