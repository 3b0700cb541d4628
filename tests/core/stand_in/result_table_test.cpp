#include "core/frontends/api/result_table.hpp"

#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {

TEST_CASE("a table takes long results from a GPU's stream, with idle cores or none") {
  constexpr std::size_t kItems = 2501;
  constexpr std::size_t kRoom = 4000;
  constexpr std::size_t kFailing = 1250;
  const bool varies = GENERATE(false, true);
  const bool has_gaps = GENERATE(false, true);
  const bool loses_stream = GENERATE(false, true);
  Permits cores(GENERATE(0, 3));
  CAPTURE(varies, has_gaps, loses_stream);

  TestValues random(1);
  std::vector<Byte> pinned(kItems * kRoom);
  random.fill(pinned);
  std::vector<Limb> sizes(kItems, kRoom);
  for (Limb& size : sizes) size -= varies && has_gaps ? random.index(kRoom + 1) : 0;
  const ResultField field{"result", Type::bytes, varies ? 0 : kRoom};
  const Column column{.data = pinned.data(),
                      .stride = kRoom,
                      .sizes = varies ? sizes.data() : nullptr,
                      .width = kRoom,
                      .usual = Presence::present};
  Answers answers{kItems, {{field, column}}};
  const ItemError error(ErrorCode::bad_record, "refused");
  if (has_gaps) {
    answers.errors.resize(kItems);
    answers.errors[kFailing] = &error;
  }
  std::vector<Byte> expected;
  for (std::size_t i = 0; i < kItems; ++i) {
    if (answers.error(i) == nullptr) expected.insert(expected.end(), column[i].begin(), column[i].end());
    if (answers.error(i) != nullptr && !varies) expected.resize(expected.size() + kRoom);
  }

  ResultTable table({&field, 1}, 2 * kItems, [](std::string_view text) { return std::string(text); });
  ResultTable::Part part(cores);
  const std::vector<Byte> original = pinned;
  for (const std::size_t first : {std::size_t{0}, kItems}) {
    std::ranges::copy(original, pinned.begin());
    table.write(first, answers, part);
    CHECK(part.borrows() == varies);
    if (loses_stream) table.copy_borrowed(part);
    if (!part.borrows()) fill_with(pinned, 0);
    table.deliver(part);
    table.complete(part);

    const gpucrypt_values& values = table.values(0);
    const Byte* const start = values.data + (varies ? values.offsets[first] : first * kRoom);
    CHECK(std::ranges::equal(ByteView(start, expected.size()), expected));
    if (varies)
      CHECK(std::cmp_equal(values.offsets[first + kItems] - values.offsets[first], expected.size()));
  }
}

}  // namespace gpucrypt
