#include "core/families/psi/shuffled_list.hpp"

#include <numeric>

#include "core/plumbing/support/openssl.hpp"
#include "core/plumbing/support/parallel.hpp"

namespace gpucrypt::psi {

static_assert(sizeof(Fingerprint) == sizeof(Tag));

ShuffledList::ShuffledList(std::size_t most_rows)
    : key_(32), lots_(most_rows * sizeof(Tag), Pages::Use::dense) {
  openssl::fill_random(key_);
}

void ShuffledList::permute(Way way, ByteView from, Byte* to) const {
  constexpr std::string_view kAction = "shuffle the identifiers";
  const openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> cipher(
      openssl::check(EVP_CIPHER_CTX_new(), kAction));
  openssl::check(
      EVP_CipherInit_ex(cipher.get(), EVP_aes_256_ecb(), nullptr, key_.data(), nullptr, way == Way::to_lots),
      kAction);
  EVP_CIPHER_CTX_set_padding(cipher.get(), 0);
  int written = 0;
  openssl::check(EVP_CipherUpdate(cipher.get(), to, &written, from.data(), static_cast<int>(from.size())),
                 kAction);
}

void ShuffledList::add(std::size_t first_row, std::span<const Fingerprint> rows) {
  if ((first_row + rows.size()) * sizeof(Tag) > lots_.size())
    throw std::logic_error("a list has too many rows");
  if (!rows.empty()) permute(Way::to_lots, bytes_of(rows), lots_.data() + first_row * sizeof(Tag));
}

void ShuffledList::read(std::size_t first, ByteSpan fingerprints) const {
  permute(Way::from_lots, {lots_.data() + first * sizeof(Tag), fingerprints.size()}, fingerprints.data());
}

/// `visit` is given the entry of each row, and its index in the list.
template <class Visit>
void ShuffledList::for_each_entry(int threads, Visit visit) const {
  const TagBuckets& buckets = buckets_.value();
  parallel_for(buckets.size(), threads, [&](std::size_t bucket) {
    const std::span<const TagBuckets::Entry> entries = buckets[bucket];
    for (std::size_t i = 0, index = starts_[bucket]; i < entries.size(); ++i) {
      if (i > 0 && entries[i - 1] < entries[i]) ++index;
      visit(entries[i], index);
    }
  });
}

void ShuffledList::shuffle(std::size_t rows, int threads) {
  Fingerprint of_missing{};
  permute(Way::to_lots, of_missing, of_missing.data());
  TagBuckets& buckets = buckets_.emplace(ByteView(lots_.data(), rows * sizeof(Tag)),
                                         TagBuckets::bits_for(rows), threads, tag_at(of_missing.data()));
  missing_rows_ = rows;
  for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) missing_rows_ -= buckets[bucket].size();

  starts_.resize(buckets.size() + 1);
  parallel_for(buckets.size(), threads,
               [&](std::size_t bucket) { starts_[bucket + 1] = buckets.sort(bucket); });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for_each_entry(threads, [lots = lots_.data()](const TagBuckets::Entry& entry, std::size_t index) {
    const Tag lot = entry.tag;
    std::memcpy(lots + index * sizeof lot, &lot, sizeof lot);
  });
}

void ShuffledList::place_rows(std::span<Place> places, int threads) {
  for_each_entry(threads, [places](const TagBuckets::Entry& entry, std::size_t index) {
    places[entry.index] = static_cast<Place>(index + 1);
  });
  buckets_.reset();
}

}  // namespace gpucrypt::psi
