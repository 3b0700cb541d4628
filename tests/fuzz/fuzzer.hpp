// What fuzz targets share. A target defines `fuzz`, which may not crash or throw.
#pragma once

#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <string>

#include "core/plumbing/files/file.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

void fuzz(std::string_view input);

inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "broken property: %s\n", property);
  std::abort();
}

/// For code that takes a path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view contents) : file_(File::adopt(::memfd_create("fuzz", 0), "fuzz")) {
    file_.write(as_bytes(contents));
  }

  std::string path() const { return "/proc/self/fd/" + std::to_string(file_.descriptor()); }

 private:
  File file_;
};

}  // namespace gpucrypt

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it, and one file of a program includes it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  gpucrypt::fuzz(gpucrypt::as_text({data, size}));
  return 0;
}
