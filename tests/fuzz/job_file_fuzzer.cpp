// Job files, and the items of those that are taken.
#include "core/formats/sources/job_file.hpp"
#include "tests/fuzz/echo.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  try {
    if (read_job_file(file.path()).input) return;
  } catch (const JobError&) {
    return;
  }
  const InputOptions options{.path = file.path(), .job_items = true};
  require(echo(options, 65536, 1 << 22) == echo(options, 1, 1), "the size of blocks changes nothing");
}

}  // namespace gpucrypt
