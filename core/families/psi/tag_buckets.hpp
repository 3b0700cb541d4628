// Sorts very many values of 16 bytes that look random. One pass deals them into buckets by their first bits.
// A bucket fits a core's cache, where two more passes sort it by the next bits. That leaves std::sort only
// the few values that agree in all of those; if many do, it merely takes longer.
#pragma once

#include <optional>

#include "core/plumbing/support/pages.hpp"

namespace gpucrypt::psi {

__extension__ using Tag = unsigned __int128;

inline Tag tag_at(const Byte* bytes) {
  Tag tag = 0;
  std::memcpy(&tag, bytes, sizeof tag);
  return tag;
}

class TagBuckets {
 public:
  struct [[gnu::packed, gnu::aligned(4)]] Entry {
    Tag tag;
    std::uint32_t index;  ///< Where it was.

    bool operator<(const Entry& other) const { return tag < other.tag; }
  };

  /// For `count` tags. Lists with the same bits have equal tags in buckets of the same number.
  static int bits_for(std::size_t count);

  /// `tags` lie side by side. Those that equal `left_out` go into no bucket.
  TagBuckets(ByteView tags, int bits, int threads, std::optional<Tag> left_out = {});

  std::size_t size() const { return starts_.size() - 1; }
  std::span<Entry> operator[](std::size_t bucket) const;
  /// Sorts a bucket, and returns how many different tags it has. Threads may sort different ones at once.
  std::size_t sort(std::size_t bucket);

 private:
  int bits_;
  Pages entries_;
  std::vector<std::size_t> starts_;
};

}  // namespace gpucrypt::psi
