// The memory of results, and the copy that fills it.
#include "core/plumbing/support/pages.hpp"

#include "core/plumbing/support/streaming_copy.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

/// A kept mapping has its length in its first bytes.
constexpr std::size_t kPastLength = 64;

/// Returns where it was.
const Byte* free_a_result(std::size_t size, Pages::Use use) {
  Pages::release_spares();
  const Pages result(size, use, Pages::Start::anything);
  std::memset(result.data(), 0xA5, size);
  return result.data();
}

bool are_zeros(const Byte* bytes, std::size_t size) {
  return bytes[0] == 0 && std::memcmp(bytes, bytes + 1, size - 1) == 0;
}

}  // namespace

TEST_CASE("the next result gets the pages of a freed one, and none of its secrets") {
  const std::size_t size = GENERATE(100'001, 17'000'001, 70'000'001);
  const Byte* const freed = free_a_result(size, Pages::Use::secret);
  const Pages next(size, Pages::Use::dense, Pages::Start::anything);
  CHECK(are_zeros(next.data() + kPastLength, size - kPastLength));
  if (size < 64 << 20) CHECK(next.data() == freed);  // not every system keeps a longer one
}

TEST_CASE("freed pages go neither to a user of zeros nor to a much shorter result") {
  constexpr std::size_t kSize = 1 << 20;
  const Byte* const freed = free_a_result(kSize, Pages::Use::dense);
  CHECK(are_zeros(Pages(kSize, Pages::Use::dense).data(), kSize));
  const Pages shorter(kSize / 5, Pages::Use::dense, Pages::Start::anything);
  CHECK(shorter.data() != freed);
  CHECK(Pages(kSize / 2, Pages::Use::dense, Pages::Start::anything).data() == freed);
}

TEST_CASE("a streaming copy writes its bytes and no others, wherever they start") {
  const std::size_t size = GENERATE(0, 1, 32'767, 32'768, 32'831, 49'152, 100'003);
  const std::size_t start = GENERATE(0, 1, 16, 63);
  std::vector<Byte> from(size);
  for (std::size_t i = 0; i < size; ++i) from[i] = 1 + i % 251;
  std::vector<Byte> to(start + size + 64);
  std::vector<Byte> expected = to;
  std::ranges::copy(from, &expected[start]);
  copy_streaming(from, &to[start]);
  CHECK((to == expected));
}

}  // namespace gpucrypt::test
