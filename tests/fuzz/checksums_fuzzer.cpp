// Checksum lists: a line that is taken has a file, and a digest of its hash's length.
#include "core/frontends/formats/syntax/checksum_line.hpp"
#include "core/plumbing/text/characters.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/echo.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  const InputOptions options{
      .path = file.path(), .format = InputFormat::checksums, .nul_separated = input.ends_with('\0')};
  const echo::Output whole = echo::run(options, echo::kWhole);
  require(whole.job_error.empty(), "no line ends the job");
  require(echo::run(options, echo::kSmall) == whole, "the size of blocks changes nothing");

  try {
    const ChecksumLine line = split_checksum_line(take_line(input));
    const Hash hash = hash_of(line);
    require(!line.file.empty() && is_hex(line.digest), "a line has a file and a hex digest");
    require(line.digest.size() == 2 * digest_size(hash), "the digest fits its hash");
  } catch (const ItemError&) {
    return;
  }
}

}  // namespace gpucrypt
