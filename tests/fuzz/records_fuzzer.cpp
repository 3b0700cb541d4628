// The record reader and parser: results are JSON, and blocks, reading ahead and shards do not change them.
#include "core/text/json_members.hpp"
#include "tests/fuzz/echo.hpp"

namespace gpucrypt {
namespace {

void require_json(std::string_view lines) {
  static JsonMembers json;
  const std::string padded = std::string(lines) + std::string(Block::kPadding, ' ');
  for (std::string_view rest(padded.data(), lines.size()); !rest.empty();) {
    require(json.parse(take_line(rest)) == JsonMembers::Fault::none, "a result is JSON");
  }
}

void check(InputOptions options) {
  const Echo whole = echo(options, 65536, 1 << 22);
  require_json(whole.lines);
  require(echo(options, 2, 50) == whole, "the size of blocks changes nothing");
  require(echo(options, 16, 200, 2) == whole, "reading ahead changes nothing");

  std::string joined;
  for (std::uint64_t index = 0; index < 3; ++index) {
    options.shard = Shard{index, 3};
    const Echo part = echo(options, 65536, 1 << 22);
    if (!part.job_error.empty()) return;
    joined += part.lines;
  }
  require(joined == whole.lines, "shards add up to the whole");
}

}  // namespace

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  check({.path = file.path()});
  check({.path = file.path(),
         .format = static_cast<InputFormat>(1 + input.size() % 4),
         .nul_separated = input.size() % 5 == 0,
         .verbatim_lines = input.size() % 3 == 0});
}

}  // namespace gpucrypt
