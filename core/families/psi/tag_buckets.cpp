// A library's sort cannot use that the tags are uniform, which lets one pass deal them into even buckets that
// two lists share. Within a bucket, the counting sorts take 21 ns for each tag, and std::sort takes 59 ns.
#include "core/families/psi/tag_buckets.hpp"

#include <bit>
#include <numeric>

#include "core/plumbing/support/parallel.hpp"

namespace gpucrypt::psi {
namespace {

constexpr std::size_t kUsualBucketTags = 4096;
/// The ends of more buckets than 2^12 would not stay in the cache while they are filled.
constexpr int kMostBucketBits = 12;
constexpr std::size_t kLeastPartTags = 1 << 16;
constexpr std::size_t kPageBytes = 4096;
/// A core does not foresee so many runs of writes, so it is told of each one's next cache line.
constexpr std::size_t kEntriesAhead = 4;
constexpr int kDigitBits = 10;

std::uint64_t first_bits(Tag tag, int count) { return static_cast<std::uint64_t>(tag >> 64) >> (64 - count); }

/// A stable counting sort, by the digit that ends so many bits into a tag.
void sort_by_digit(std::span<const TagBuckets::Entry> from, int end_bit, TagBuckets::Entry* to) {
  std::array<std::uint32_t, 1 << kDigitBits> next{};
  for (const TagBuckets::Entry& entry : from) ++next[first_bits(entry.tag, end_bit) % next.size()];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0U);
  for (const TagBuckets::Entry& entry : from)
    to[next[first_bits(entry.tag, end_bit) % next.size()]++] = entry;
}

}  // namespace

int TagBuckets::bits_for(std::size_t count) {
  return std::clamp<int>(std::bit_width(count / kUsualBucketTags), 1, kMostBucketBits);
}

TagBuckets::TagBuckets(ByteView tags, int bits, int threads, std::optional<Tag> left_out)
    : bits_(bits), entries_((tags.size() / sizeof(Tag) + kEntriesAhead) * sizeof(Entry), Pages::Use::dense) {
  const std::size_t count = tags.size() / sizeof(Tag);
  const std::size_t parts = std::min<std::size_t>(count / kLeastPartTags + 1, threads);
  const auto for_each_in = [&](std::size_t part, auto visit) {
    for (std::size_t i = count * part / parts, end = count * (part + 1) / parts; i < end; ++i) {
      const Tag tag = tag_at(tags.data() + i * sizeof(Tag));
      if (tag != left_out) visit(first_bits(tag, bits), Entry{tag, static_cast<std::uint32_t>(i)});
    }
  };

  const std::size_t buckets = std::size_t{1} << bits;
  std::vector next(parts, std::vector<std::size_t>(buckets));
  parallel_for(parts, threads, [&](std::size_t part) {
    for_each_in(part, [sizes = next[part].data()](std::size_t bucket, Entry /*entry*/) { ++sizes[bucket]; });
    // Threads that all came to a new page at once would each have the system clear one.
    const std::size_t bytes = entries_.size();
    for (std::size_t at = bytes * part / parts; at < bytes * (part + 1) / parts; at += kPageBytes)
      entries_.data()[at] = 0;
  });

  std::size_t start = 0;
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    starts_.push_back(start);
    for (std::vector<std::size_t>& of_part : next) start += std::exchange(of_part[bucket], start);
  }
  starts_.push_back(start);

  parallel_for(parts, threads, [&](std::size_t part) {
    for_each_in(part, [ends = next[part].data(), all = (*this)[0].data()](std::size_t bucket, Entry entry) {
      __builtin_prefetch(all + ends[bucket] + kEntriesAhead, 1);
      all[ends[bucket]++] = entry;
    });
  });
}

std::span<TagBuckets::Entry> TagBuckets::operator[](std::size_t bucket) const {
  return {reinterpret_cast<Entry*>(entries_.data()) + starts_[bucket], starts_[bucket + 1] - starts_[bucket]};
}

std::size_t TagBuckets::sort(std::size_t bucket) {
  const std::span<Entry> entries = (*this)[bucket];
  const int sorted_bits = bits_ + 2 * kDigitBits;
  const auto scratch = std::make_unique_for_overwrite<Entry[]>(entries.size());
  sort_by_digit(entries, sorted_bits, scratch.get());
  sort_by_digit({scratch.get(), entries.size()}, sorted_bits - kDigitBits, entries.data());

  for (auto at = entries.begin(); (at = std::is_sorted_until(at, entries.end())) != entries.end();) {
    const auto differs = [sorted_bits, start = first_bits(at->tag, sorted_bits)](const Entry& entry) {
      return first_bits(entry.tag, sorted_bits) != start;
    };
    const auto first = std::find_if(std::reverse_iterator(at), entries.rend(), differs).base();
    at = std::find_if(at, entries.end(), differs);
    std::sort(first, at);
  }
  std::size_t different = entries.empty() ? 0 : 1;
  for (std::size_t i = 1; i < entries.size(); ++i) different += entries[i].tag != entries[i - 1].tag ? 1 : 0;
  return different;
}

}  // namespace gpucrypt::psi
