// The memory of results, and the copy that fills it.
#include "core/plumbing/support/pages.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include "core/plumbing/support/streaming_copy.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

using enum Pages::Use;

constexpr std::size_t kLongResultBytes = 70'000'001;

/// Returns where it was.
Byte* free_a_result(std::size_t size) {
  Pages::release_spares();
  const Pages pages(size, result);
  std::memset(pages.data(), 0xA5, size);
  return pages.data();
}

bool is_mapped(Byte* page) { return ::msync(page, 1, MS_ASYNC) == 0; }

}  // namespace

TEST_CASE("the next result gets the pages of a freed one, and none of its bytes") {
  const std::size_t size = GENERATE(100'001, 17'000'001, kLongResultBytes);
  const Byte* const freed = free_a_result(size);
  const Pages next(size, result);
  CHECK(any_bits({next.data(), size}) == 0);
  if (size < kLongResultBytes) CHECK(next.data() == freed);  // not every system keeps a long one
}

TEST_CASE("freed pages do not go to a much shorter result") {
  constexpr std::size_t kSize = 1 << 20;
  const Byte* const freed = free_a_result(kSize);
  const Pages shorter(kSize / 5, result);
  CHECK(shorter.data() != freed);
  CHECK(Pages(kSize / 2, result).data() == freed);
}

TEST_CASE("a long result is not kept where addresses are limited") {
  const int resource = GENERATE(RLIMIT_AS, RLIMIT_DATA);
  rlimit before{};
  REQUIRE(::getrlimit(resource, &before) == 0);
  const rlimit limited{std::min(before.rlim_cur, rlim_t{1} << 60), before.rlim_max};
  REQUIRE(::setrlimit(resource, &limited) == 0);
  const bool is_kept = is_mapped(free_a_result(kLongResultBytes));
  REQUIRE(::setrlimit(resource, &before) == 0);
  CHECK_FALSE(is_kept);
}

TEST_CASE("a long mapping that no freed one serves takes the place of them all") {
  Byte* const freed = free_a_result(1 << 20);
  REQUIRE(is_mapped(freed));
  const Pages longer(kLongResultBytes, result);
  const std::size_t reach = round_up(kLongResultBytes, kHugePageBytes);
  const bool is_overlaid = freed >= longer.data() && freed < longer.data() + reach;
  CHECK((is_overlaid || !is_mapped(freed)));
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
