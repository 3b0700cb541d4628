// A text that is compared with an earlier one must read as it does alone.
#include <random>

#include "core/plumbing/text/json_members.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

std::string reading_of(JsonMembers& json, std::string_view text) {
  const JsonMembers::Fault fault = json.parse_copy(text);
  std::string reading = std::to_string(static_cast<int>(fault));
  if (fault != JsonMembers::Fault::none) return reading;
  for (const auto& [name, written] : json.members())
    reading.append("|").append(name).append("|").append(written).append("|").append(
        json.value_of(written)->text);
  return reading;
}

}  // namespace

TEST_CASE("JSON that differs from an earlier text by a few characters reads as it does alone") {
  const std::string first =
      GENERATE(R"({"sub":"ada","exp":1700,"aud":["a","b:"],"n":{"x":0,"y":""},"ok":true})",
               R"({ "a" : -1.5e3 , "b" : [ 10 , null ] , "" : "7" , "c" : 2 })", "{}");
  constexpr std::string_view kCharacters = "\"\\{}[]:,0019-.e an\n\x01\xC3";
  std::mt19937 random(1);
  for (int trial = 0; trial < 3000; ++trial) {
    std::string second = first;
    for (auto edits = random() % 3; edits > 0; --edits) {
      const std::size_t place = 1 + random() % (second.size() - 1);
      second.replace(place, place + 1 < second.size() ? random() % 2 : 0, random() % 3,
                     kCharacters[random() % kCharacters.size()]);
    }
    CAPTURE(first, second);
    JsonMembers taught;
    JsonMembers fresh;
    REQUIRE(taught.parse_copy(first) == JsonMembers::Fault::none);
    REQUIRE(reading_of(taught, second) == reading_of(fresh, second));
  }
}

}  // namespace gpucrypt::test
