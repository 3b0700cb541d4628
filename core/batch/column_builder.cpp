#include "core/batch/column_builder.hpp"

#include <limits>

#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

void ColumnBuilder::note_size(std::size_t size) {
  if (bytes_.size() + size > std::numeric_limits<Limb>::max())
    throw JobError("a block of records takes more than 4 GiB; give a smaller --batch-size");
  if (offsets_.empty()) {
    for (Limb item = 0; item <= count_; ++item) offsets_.push_back(item * width_);
  }
  offsets_.push_back(offsets_.back() + static_cast<Limb>(size));
  width_ = std::max(width_, static_cast<Limb>(size));
}

void ColumnBuilder::drop(std::size_t item) {
  if (item >= count_) return;
  if (states_.empty()) states_.assign(count_, usual_);
  states_[item] = Presence::absent;
}

Column ColumnBuilder::view(std::size_t count, ByteOrder order) {
  if (empty()) return {};
  skip_to(count);
  return {.data = bytes_.data(),
          .stride = width_,
          .offsets = offsets_.empty() ? nullptr : offsets_.data(),
          .states = states_.empty() ? nullptr : states_.data(),
          .width = width_,
          .usual = usual_,
          .order = order,
          .most_bytes = width_};
}

void ColumnBuilder::clear() {
  bytes_.clear();
  count_ = 0;
  offsets_.clear();
  states_.clear();
}

}  // namespace gpucrypt
