// Keeps one problem for each size class that a job meets.
#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace gpucrypt {

/// Thread-safe.
template <class Shaped>
class ProblemsByShape {
 public:
  using Shape = typename Shaped::Shape;

  /// A new problem is made from `shape` and `shared`.
  template <class... Shared>
  const Shaped& get(const Shape& shape, const Shared&... shared) const {
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Shaped>& problem = problems_[shape];
    if (!problem) problem = std::make_unique<Shaped>(shape, shared...);
    return *problem;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::map<Shape, std::unique_ptr<Shaped>> problems_;
};

}  // namespace gpucrypt
