// Sorts operands of any length into few classes, and keeps one problem for each class that a job meets.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <map>
#include <memory>
#include <mutex>

#include "core/families/integers/limbs.hpp"

namespace gpucrypt {

/// Rounds up to one of `steps` lengths in each doubling. Needs `steps` a power of two, and `bits` positive.
inline int size_class(int bits, unsigned steps) {
  return round_up<int>(bits, std::max(std::bit_floor(static_cast<unsigned>(bits)) / steps, 1U));
}

/// Thread-safe, and free of locks while the shape stays the same.
template <class Shaped>
class ProblemsByShape {
 public:
  using Shape = typename Shaped::Shape;

  /// A new problem is made from `shape` and `shared`.
  template <class... Shared>
  const Shaped& get(const Shape& shape, const Shared&... shared) const {
    if (const Shaped* last = last_; last != nullptr && last->shape() == shape) return *last;
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Shaped>& problem = problems_[shape];
    if (!problem) problem = std::make_unique<Shaped>(shape, shared...);
    last_ = problem.get();
    return *problem;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Shape, std::unique_ptr<Shaped>> problems_;
  mutable std::atomic<const Shaped*> last_ = nullptr;
};

}  // namespace gpucrypt
