#include "core/plumbing/support/pages.hpp"

#include <sys/mman.h>
#include <sys/resource.h>

#include <array>
#include <atomic>
#include <new>
#include <utility>

#include "core/plumbing/support/parallel.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kLittleBytes = 32 << 10;
constexpr std::size_t kLongBytes = 64 << 20;
constexpr std::size_t kMostAhead = std::size_t{4}
                                   << 30;  // The system refuses a mapping far beyond its memory.

/// A mapping that is kept holds its own length, and zeros after that.
struct SpareMapping {
  std::size_t bytes;
};

// Without a lock, which a fork could copy while it is held.
std::array<std::atomic<SpareMapping*>, 4> spare_mappings;
std::atomic<std::size_t> mappings_kept = 0;

void replace_spare(std::atomic<SpareMapping*>& place, SpareMapping* mapping) {
  if (SpareMapping* const old = place.exchange(mapping)) ::munmap(old, old->bytes);
}

bool has_limit(int resource) {
  rlimit limit{};
  return ::getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

/// The places take turns, so that a mapping that fits no later result soon goes. False for a long one that
/// the process could miss: it counts against a limit, or the system could not take its pages back.
bool keep_mapping(Byte* memory, std::size_t bytes) {
  if (bytes > kLongBytes &&
      (has_limit(RLIMIT_AS) || has_limit(RLIMIT_DATA) || ::madvise(memory, bytes, MADV_FREE) != 0))
    return false;
  replace_spare(spare_mappings[mappings_kept++ % spare_mappings.size()], new (memory) SpareMapping{bytes});
  return true;
}

/// One that has `bytes` and not many more, or null.
SpareMapping* take_mapping(std::size_t bytes) {
  for (std::atomic<SpareMapping*>& place : spare_mappings) {
    SpareMapping* const mapping = place.exchange(nullptr);
    if (mapping == nullptr) continue;
    if (mapping->bytes >= bytes && mapping->bytes / 4 <= bytes) return mapping;
    replace_spare(place, mapping);
  }
  return nullptr;
}

/// One core would take longer than the call that made the bytes.
void wipe_side_by_side(ByteSpan bytes) {
  constexpr std::size_t kPiece = 8 << 20;
  constexpr int kThreads = 16;
  try {
    if (bytes.size() > 2 * kPiece) {
      return parallel_for(divide_up(bytes.size(), kPiece), kThreads, [&](std::size_t piece) {
        explicit_bzero(&bytes[piece * kPiece], std::min(kPiece, bytes.size() - piece * kPiece));
      });
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): this thread needs no memory for it
  }
  explicit_bzero(bytes.data(), bytes.size());
}

}  // namespace

Pages::~Pages() {
  if (mapped_ == 0) return;
  if (use_ == Use::secret || use_ == Use::result) wipe_side_by_side({data_, std::min(size_, touched_)});
  if (use_ != Use::result || touched_ == 0 || !keep_mapping(data_, mapped_)) ::munmap(data_, mapped_);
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
  if (SpareMapping* const spare = mapped_ == 0 && use_ == Use::result ? take_mapping(bytes) : nullptr) {
    mapped_ = std::exchange(spare->bytes, 0);
    data_ = reinterpret_cast<Byte*>(spare);
  } else {
    if (bytes > kLongBytes) release_spares();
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
  for (std::atomic<SpareMapping*>& place : spare_mappings) replace_spare(place, nullptr);
}

}  // namespace gpucrypt
