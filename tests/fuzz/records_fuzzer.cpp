// The sources of JSON and lines: results are JSON, and blocks, ranges and shards do not change them. A record
// that is read by its shape gives what it gives by itself.
#include "core/plumbing/text/characters.hpp"
#include "tests/fuzz/fuzzer.hpp"
#include "tests/support/echo.hpp"

namespace gpucrypt {
namespace {

void require_json(const echo::Output& output) {
  static JsonMembers json;
  require(count_of(output.text, '\n') == output.records, "each record has one line");
  for (std::string_view rest = output.text; !rest.empty();) {
    require(json.parse_copy(take_line(rest)) == JsonMembers::Fault::none, "a result is JSON");
  }
}

void check_records(InputOptions options) {
  const echo::Output whole = echo::run(options, echo::kWhole);
  require_json(whole);
  require(echo::run(options, echo::kSmall) == whole, "the size of blocks changes nothing");
  require(echo::run(options, echo::kRanges) == whole, "ranges change nothing");

  std::string joined;
  for (std::uint64_t index = 0; index < 3; ++index) {
    options.shard = Shard{index, 3};
    const echo::Output part = echo::run(options, echo::kWhole);
    if (!part.job_error.empty()) return;
    joined += part.text;
  }
  require(joined == whole.text, "shards add up to the whole");
}

void check_shapes(std::string_view input) {
  const std::string first(take_line(input));
  const std::string second(take_line(input));
  const auto last_result = [&](const std::string& before) {
    const MemoryFile file(before + "\n" + second + "\n");
    const std::string text =
        echo::run({.path = file.path(), .format = InputFormat::jsonl, .encoding = Encoding::base64},
                  echo::kWhole)
            .text;
    return text.substr(text.rfind('\n', text.size() - 2));
  };
  if (!first.starts_with('{') || !second.starts_with('{')) return;
  require(last_result(first) == last_result("{}"), "the record before changes nothing");
}

}  // namespace

void fuzz(std::string_view input) {
  const MemoryFile file(input);
  check_records({.path = file.path()});
  check_records({.path = file.path(),
                 .format = static_cast<InputFormat>(1 + input.size() % 4),
                 .encoding = input.size() % 3 == 0 ? Encoding::text : Encoding::hex,
                 .nul_separated = input.size() % 5 == 0});
  check_records({.path = file.path(), .format = InputFormat::binary, .width = 1 + input.size() % 7});
  check_shapes(input);
}

}  // namespace gpucrypt
