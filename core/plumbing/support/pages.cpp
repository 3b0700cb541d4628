#include "core/plumbing/support/pages.hpp"

#include <sys/mman.h>

#include <array>
#include <atomic>
#include <new>
#include <utility>

namespace gpucrypt {
namespace {

constexpr std::size_t kLittleBytes = 32 << 10;
constexpr std::size_t kHugePageBytes = 2 << 20;
constexpr std::size_t kMostAhead = std::size_t{4}
                                   << 30;  // The system refuses a mapping far beyond its memory.
constexpr std::size_t kLongestSpare = 64 << 20;

/// A mapping that is kept holds its own length, and zeros after that.
struct SpareMapping {
  std::size_t bytes;
};

/// Without a lock, which a fork could copy while it is held.
std::array<std::atomic<SpareMapping*>, 4> spare_mappings;

/// Takes the place of a shorter one if it must.
void keep_mapping(SpareMapping* mapping) {
  for (std::atomic<SpareMapping*>& place : spare_mappings) {
    const std::size_t bytes = mapping->bytes;
    mapping = place.exchange(mapping);
    if (mapping != nullptr && mapping->bytes > bytes) mapping = place.exchange(mapping);
    if (mapping == nullptr) return;
  }
  ::munmap(mapping, mapping->bytes);
}

/// The shortest that has `bytes`, or null.
SpareMapping* take_mapping(std::size_t bytes) {
  for (std::size_t i = spare_mappings.size(); i-- > 0;) {
    SpareMapping* const mapping = spare_mappings[i].exchange(nullptr);
    if (mapping == nullptr) continue;
    if (mapping->bytes >= bytes) return mapping;
    if (SpareMapping* const other = spare_mappings[i].exchange(mapping)) keep_mapping(other);
  }
  return nullptr;
}

}  // namespace

Pages::~Pages() {
  if (mapped_ == 0) return;
  const bool is_kept = use_ != Use::sparse && is_touched_ && mapped_ <= kLongestSpare;
  if (is_kept || (use_ == Use::secret && is_touched_)) explicit_bzero(data_, size_);
  if (is_kept) {
    keep_mapping(new (data_) SpareMapping{mapped_});
  } else {
    ::munmap(data_, mapped_);
  }
}

void Pages::resize(std::size_t size, std::size_t expected) {
  if (size < kLittleBytes) {
    little_.resize(size + 1, 0);
    data_ = little_.data();
  } else if (size >= mapped_) {
    const std::size_t bytes = std::max({size + 1, 2 * mapped_, std::min(expected, size + kMostAhead)});
    map(bytes < kHugePageBytes ? bytes : round_up(bytes, kHugePageBytes));  // or a move splits the huge pages
  }
  size_ = size;
}

void Pages::map(std::size_t bytes) {
  if (SpareMapping* const spare = mapped_ == 0 && use_ != Use::sparse ? take_mapping(bytes) : nullptr) {
    mapped_ = std::exchange(spare->bytes, 0);
    data_ = reinterpret_cast<Byte*>(spare);
  } else {
    void* const memory =
        mapped_ == 0 ? ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : ::mremap(data_, mapped_, bytes, MREMAP_MAYMOVE);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<Byte*>(memory);
    mapped_ = bytes;
    if (use_ != Use::sparse && bytes >= 2 * kHugePageBytes) ::madvise(data_, mapped_, MADV_HUGEPAGE);
  }
  copy_to(std::exchange(little_, {}), data_);
}

void Pages::release_spares() {
  while (SpareMapping* const mapping = take_mapping(0)) ::munmap(mapping, mapping->bytes);
}

}  // namespace gpucrypt
