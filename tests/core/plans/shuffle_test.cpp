// The list that a party to a set intersection offers.
#include <map>
#include <random>
#include <set>

#include "core/families/psi/shuffled_list.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::psi {

TEST_CASE("every order of a list is as likely, whatever its duplicates") {
  constexpr int kOrders = 24;
  constexpr int kEach = 50;
  const std::vector<Fingerprint> rows = {{1}, {2}, {1}, {}, {3}, {1}, {4}};
  std::map<std::vector<Place>, int> seen;
  for (int trial = 0; trial < kOrders * kEach; ++trial) {
    ShuffledList list(rows.size());
    list.add(0, rows);
    std::vector<Place> places(rows.size());
    list.shuffle(rows.size(), 1);
    list.place_rows(places, 1);
    ++seen[places];
  }
  REQUIRE(seen.size() == kOrders);
  double chi_square = 0;
  for (const auto& [places, times] : seen) chi_square += (times - kEach) * (times - kEach) / double{kEach};
  CHECK(chi_square < 100);  // With 23 degrees of freedom, that fails by chance less than once in 10^10.
}

TEST_CASE("each row of a long list knows the place of its identifier") {
  constexpr std::size_t kRows = 150'000;
  constexpr std::size_t kDifferent = 100'003;
  std::vector<Fingerprint> rows(kRows);
  for (std::size_t row = 0; row < kRows; ++row) {
    const std::size_t value = row % kDifferent;
    std::memcpy(rows[row].data(), &value, sizeof value);
  }
  ShuffledList list(kRows);
  list.add(1000, std::span(rows).subspan(1000));
  list.add(0, std::span(rows).first(1000));
  std::vector<Place> places(kRows);
  list.shuffle(kRows, 3);
  list.place_rows(places, 3);
  REQUIRE(list.size() == kDifferent - 1);
  CHECK(list.missing_rows() == 2);

  std::vector<Fingerprint> by_place(kDifferent);
  list.read(0, {by_place[1].data(), list.size() * sizeof(Fingerprint)});
  CHECK(std::ranges::equal(places, rows, {}, [&](Place place) { return by_place.at(place); }));
}

TEST_CASE("tags that agree in their first bits are sorted too") {
  std::mt19937_64 random(30);
  std::vector<Tag> tags(5000);
  for (Tag& tag : tags) tag = (Tag{random()} << 64 | random()) >> random() % 128;
  TagBuckets buckets(bytes_of<Tag>(tags), 3, 1);
  std::vector<Tag> sorted;
  std::size_t different = 0;
  for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
    different += buckets.sort(bucket);
    for (const TagBuckets::Entry& entry : buckets[bucket]) sorted.push_back(tags[entry.index]);
  }
  std::ranges::sort(tags);
  CHECK(std::ranges::equal(sorted, tags));
  CHECK(different == std::set(tags.begin(), tags.end()).size());
}

}  // namespace gpucrypt::psi
