// Checksum lists: a line that is taken has a file, and a digest of its hash's length.
#include "core/formats/syntax/checksum_line.hpp"
#include "tests/fuzz/echo.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  const InputOptions options{
      .path = file.path(), .format = InputFormat::checksums, .nul_separated = input.ends_with('\0')};
  const Echo whole = echo(options, 65536, 1 << 22);
  require(whole.job_error.empty(), "no line ends the job");
  require(echo(options, 1, 1) == whole, "the size of blocks changes nothing");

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
