// Memory for the hot paths, which add a few bytes at a time. It is wiped when it is freed.
#pragma once

#include <sys/mman.h>

#include <cstdlib>
#include <deque>
#include <new>
#include <utility>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

/// Bytes that grow at the end. Unlike a vector, it touches nothing beyond what was asked for, not even to
/// wipe.
class Buffer {
 public:
  Buffer() = default;
  Buffer(Buffer&& other) noexcept { swap(other); }
  Buffer& operator=(Buffer&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Buffer() {
    if (start_ != nullptr) explicit_bzero(start_, touched_ - start_);
    std::free(start_);
  }

  Byte* data() const { return start_; }
  std::size_t size() const { return end_ - start_; }
  ByteView view() const { return {start_, end_}; }

  /// Makes room for `count` more bytes and returns the end. Write there, and pass the new end to `end_at`.
  Byte* room(std::size_t count) {
    if (count >= static_cast<std::size_t>(touched_ - end_)) grow(count);
    return end_;
  }
  void end_at(Byte* end) { end_ = end; }

  /// Adds `count` uninitialised bytes and returns them.
  ByteSpan extend(std::size_t count) {
    Byte* const added = room(count);
    end_ += count;
    return {added, count};
  }
  void append(ByteView bytes) { copy_to(bytes, extend(bytes.size()).data()); }
  void append(std::string_view text) { append(as_bytes(text)); }
  void push_back(Byte byte) { extend(1)[0] = byte; }

  void truncate(std::size_t size) { end_ = start_ + size; }
  void clear() { end_ = start_; }

 private:
  void swap(Buffer& other) noexcept {
    std::swap(start_, other.start_);
    std::swap(end_, other.end_);
    std::swap(touched_, other.touched_);
    std::swap(capacity_, other.capacity_);
  }

  /// Small ones cost a long buffer more than its filling does.
  void ask_for_huge_pages() const {
    if (capacity_ < 4 * kHugePageBytes) return;
    const std::size_t head = -reinterpret_cast<std::uintptr_t>(start_) % kHugePageBytes;
    ::madvise(start_ + head, (capacity_ - head) / kHugePageBytes * kHugePageBytes, MADV_HUGEPAGE);
  }

  [[gnu::noinline]] void grow(std::size_t count) {
    constexpr std::size_t kStep = 4096;
    const std::size_t wanted = size() + count + kStep;
    if (wanted > capacity_) {
      Buffer larger;
      larger.capacity_ = std::max(wanted, 4 * capacity_);
      larger.start_ = larger.touched_ = static_cast<Byte*>(std::malloc(larger.capacity_));
      if (larger.start_ == nullptr) throw std::bad_alloc();
      larger.ask_for_huge_pages();
      larger.end_ = std::copy(start_, end_, larger.start_);
      swap(larger);
    }
    touched_ = start_ + wanted;
  }

  Byte* start_ = nullptr;
  Byte* end_ = nullptr;
  Byte* touched_ = nullptr;  ///< Nothing from here on has been given out.
  std::size_t capacity_ = 0;
};

/// Hands out memory, aligned to eight bytes, that stays in place until `clear`.
class Arena {
 public:
  Byte* take(std::size_t count) {
    count = round_up<std::size_t>(count, 8);
    if (count >= left_.size()) add_page(count);
    return std::exchange(left_, left_.subspan(count)).data();
  }

  std::string_view copy(std::string_view text) {
    char* const start = reinterpret_cast<char*>(take(text.size()));
    return {start, text.copy(start, text.size())};
  }

  /// Keeps only the largest page, which soon holds all that is needed between two calls.
  void clear() {
    for (; has_older_pages_; has_older_pages_ = pages_.size() > 1) pages_.pop_front();
    left_ = last_page_;
  }

  std::size_t capacity() const { return last_page_.size(); }

 private:
  [[gnu::noinline]] void add_page(std::size_t count) {
    const std::size_t size = std::max<std::size_t>({count + 8, capacity() + capacity() / 2, 4096});
    left_ = last_page_ = pages_.emplace_back().extend(size);
    has_older_pages_ = pages_.size() > 1;
  }

  std::deque<Buffer> pages_;
  bool has_older_pages_ = false;
  ByteSpan last_page_;
  ByteSpan left_;
};

}  // namespace gpucrypt
