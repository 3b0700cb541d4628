// A party's identifiers, each once and in random order.
//
// A fingerprint's *lot* is its encryption by AES under a fresh key from the system, which is a random
// permutation. So one sort of the lots both brings duplicates together and shuffles the rest.
#pragma once

#include "core/families/psi/fingerprint.hpp"
#include "core/families/psi/tag_buckets.hpp"

namespace gpucrypt::psi {

/// Where a row's identifier is in the list, counted from 1. Zero if it is missing.
using Place = std::uint32_t;

class ShuffledList {
 public:
  /// Memory is taken only for the rows that come.
  explicit ShuffledList(std::size_t most_rows);

  /// Any number of threads may add rows, in any order.
  void add(std::size_t first_row, std::span<const Fingerprint> rows);
  /// Call it once, when all rows have come.
  void shuffle(std::size_t rows, int threads);

  // These are for after that.

  std::size_t size() const { return starts_.back(); }
  std::size_t missing_rows() const { return missing_rows_; }
  /// Fills `fingerprints` with those from index `first` on. Any thread may call it.
  void read(std::size_t first, ByteSpan fingerprints) const;
  /// Sets `places`, which has a zero for each row. Call it once; other threads may `read` meanwhile.
  void place_rows(std::span<Place> places, int threads);

 private:
  enum class Way { from_lots, to_lots };
  void permute(Way way, ByteView from, Byte* to) const;

  template <class Visit>
  void for_each_entry(int threads, Visit visit) const;

  SecretBytes key_;
  Pages lots_;  ///< Of the rows at first, and then of the list. Without the key they tell nothing.
  std::optional<TagBuckets> buckets_;
  std::vector<std::size_t> starts_;  ///< Of each bucket in the list, and then its end.
  std::size_t missing_rows_ = 0;
};

}  // namespace gpucrypt::psi
