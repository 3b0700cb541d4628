// Memory for results of any size. All but a little comes straight from the system, where a page costs nothing
// until it is written. Then it costs more than most results do, so the last few mappings are kept.
#pragma once

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

class Pages {
 public:
  enum class Use { sparse, dense, secret };
  /// What the bytes are at first. Only a user that writes all of them can be given a mapping that was kept.
  enum class Start { zeros, anything };

  Pages(std::size_t size, Use use, Start start = Start::zeros) : use_(use), start_(start) { resize(size); }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  Byte* data() const { return data_; }
  std::size_t size() const { return size_; }

  /// Pages that nobody has written need no wiping, which would bring them in.
  void set_touched(bool touched) { is_touched_ = touched; }

  bool grows_in_place(std::size_t size) const { return size < mapped_; }
  /// Only grows. The pages may move, but are not copied. If they must, they get room for what is `expected`.
  void resize(std::size_t size, std::size_t expected = 0);

  /// Gives those that are kept back to the system.
  static void release_spares();

 private:
  void map(std::size_t bytes);

  Use use_;
  Start start_;
  bool is_touched_ = true;
  SecretBytes little_;
  Byte* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t mapped_ = 0;
};

}  // namespace gpucrypt
