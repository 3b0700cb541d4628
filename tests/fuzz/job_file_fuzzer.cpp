// Job files, and the items of those that are taken.
#include "core/frontends/formats/sources/job_file.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/echo.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  try {
    if (read_job_file(file.path()).input) return;
  } catch (const JobError&) {
    return;
  }
  const InputOptions options{.path = file.path(), .job_items = true};
  require(echo::run(options, echo::kWhole) == echo::run(options, echo::kSmall),
          "the size of blocks changes nothing");
}

}  // namespace gpucrypt
