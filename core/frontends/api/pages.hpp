// Zeroed memory for results of any size. All but a little comes straight from the system, where a page costs
// nothing until it is written.
#pragma once

#include <sys/mman.h>

#include <new>
#include <utility>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

class Pages {
 public:
  enum class Use { sparse, dense, secret };

  Pages(std::size_t size, Use use) : use_(use) { resize(size); }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages() {
    if (mapped_ == 0) return;
    if (use_ == Use::secret && is_touched_) explicit_bzero(data_, size_);
    ::munmap(data_, mapped_);
  }

  Byte* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Pages that nobody has written need no wiping, which would bring them in.
  void set_touched(bool touched) { is_touched_ = touched; }

  bool grows_in_place(std::size_t size) const { return size < mapped_; }

  /// Only grows. The pages may move, but are not copied.
  void resize(std::size_t size) {
    constexpr std::size_t kLittle = 32 << 10;
    if (size < kLittle) {
      little_.resize(size + 1, 0);
      data_ = little_.data();
    } else if (size >= mapped_) {
      map(std::max(size + 1, 2 * mapped_));
    }
    size_ = size;
  }

 private:
  void map(std::size_t bytes) {
    constexpr std::size_t kHugePage = 2 << 20;
    void* const memory =
        mapped_ == 0 ? ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : ::mremap(data_, mapped_, bytes, MREMAP_MAYMOVE);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    data_ = static_cast<Byte*>(memory);
    mapped_ = bytes;
    if (use_ != Use::sparse && bytes >= 2 * kHugePage) ::madvise(data_, mapped_, MADV_HUGEPAGE);
    copy_to(std::exchange(little_, {}), data_);
  }

  Use use_;
  bool is_touched_ = true;
  SecretBytes little_;
  Byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_ = 0;
};

}  // namespace gpucrypt
