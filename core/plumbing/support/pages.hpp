// Zeroed memory of any size. All but a little comes straight from the system, where a page costs nothing
// until it is written. Then it costs more than most results do, so the last few mappings of results are kept.
#pragma once

#include <limits>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

class Pages {
 public:
  /// The last two are wiped when they are freed.
  enum class Use { sparse, dense, secret, result };

  Pages(std::size_t size, Use use) : use_(use) { resize(size); }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  Byte* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Says that nobody has written beyond so many bytes. The rest needs no wiping, which would bring it in.
  void set_touched(std::size_t bytes) { touched_ = bytes; }

  bool grows_in_place(std::size_t size) const { return size < mapped_; }
  /// Only grows. The pages may move, but are not copied. If they must, they get room for what is `expected`.
  void resize(std::size_t size, std::size_t expected = 0);

  /// Gives those that are kept back to the system.
  static void release_spares();

 private:
  void map(std::size_t bytes);

  Use use_;
  std::size_t touched_ = std::numeric_limits<std::size_t>::max();
  SecretBytes little_;
  Byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_ = 0;
};

}  // namespace gpucrypt
