// Zeroed memory straight from the system, for results of any size. A page costs nothing until it is written.
#pragma once

#include <sys/mman.h>

#include <new>
#include <utility>

#include "core/support/bytes.hpp"

namespace gpucrypt {

class Pages {
 public:
  enum class Use { sparse, dense, secret };

  Pages(std::size_t size, Use use) : use_(use) { resize(size); }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() {
    if (use_ == Use::secret) explicit_bzero(data_, size_);
    ::munmap(data_, mapped_);
  }

  Byte* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Only grows. The pages may move, but are not copied.
  void resize(std::size_t size) {
    constexpr std::size_t kHugePage = 2 << 20;
    if (size >= mapped_) {
      const std::size_t wanted = std::max(size + 1, 2 * mapped_);
      void* const memory = data_ == nullptr ? ::mmap(nullptr, wanted, PROT_READ | PROT_WRITE,
                                                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                                            : ::mremap(data_, mapped_, wanted, MREMAP_MAYMOVE);
      if (memory == MAP_FAILED) throw std::bad_alloc();
      data_ = static_cast<Byte*>(memory);
      mapped_ = wanted;
      if (use_ != Use::sparse && wanted >= 2 * kHugePage) ::madvise(data_, mapped_, MADV_HUGEPAGE);
    }
    size_ = size;
  }

 private:
  Use use_;
  Byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_ = 0;
};

}  // namespace gpucrypt
