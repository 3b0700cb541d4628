// A column that the host fills in, item after item.
#pragma once

#include <vector>

#include "core/plumbing/support/buffer.hpp"
#include "kernels/stage/column.hpp"

namespace gpucrypt {

/// Items must come in rising order, and those that are passed over are absent. It keeps offsets and states
/// only once they differ.
class ColumnBuilder {
 public:
  /// Returns room for the value.
  ByteSpan add(std::size_t item, std::size_t size, Presence state = Presence::present) {
    skip_to(item);
    note(size, state);
    return bytes_.extend(size);
  }
  void set(std::size_t item, ByteView value, Presence state = Presence::present) {
    copy_to(value, add(item, value.size(), state).data());
  }
  /// For a value whose size is not known beforehand: `write` appends it to a Buffer, and throws nothing.
  template <class Write>
  ByteView build(std::size_t item, Write write) {
    skip_to(item);
    const std::size_t start = bytes_.size();
    write(bytes_);
    note(bytes_.size() - start, Presence::present);
    return bytes_.view().subspan(start);
  }

  /// Makes a value absent again.
  void drop(std::size_t item);

  bool empty() const { return count_ == 0; }
  std::size_t bytes() const { return bytes_.size(); }
  /// For `count` items. It lasts until the builder changes.
  Column view(std::size_t count, ByteOrder order = ByteOrder::big);
  void clear();

 private:
  void skip_to(std::size_t item) {
    while (count_ < item) note(0, Presence::absent);
  }

  void note(std::size_t size, Presence state) {
    if (count_ == 0) {
      width_ = static_cast<Limb>(size);
      usual_ = state;
    }
    if (size != width_ || !offsets_.empty()) note_size(size);
    if (state != usual_ && states_.empty()) states_.assign(count_, usual_);
    if (!states_.empty()) states_.push_back(state);
    ++count_;
  }
  void note_size(std::size_t size);

  Buffer bytes_;
  std::size_t count_ = 0;
  Limb width_ = 0;  ///< Of the longest value.
  Presence usual_ = Presence::absent;
  std::vector<Limb> offsets_;
  std::vector<Presence> states_;
};

}  // namespace gpucrypt
