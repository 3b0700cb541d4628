// What an operation's earlier jobs say of the next. A short job is over before it could time itself, so with
// a warm GPU `auto` goes by these, and tries each device twice on jobs of each size where it is in doubt.
#pragma once

#include <array>
#include <cstddef>
#include <mutex>

namespace gpucrypt {

/// Thread-safe.
class Experience {
 public:
  enum class Start { on_cpu, on_gpu };

  /// What an item costs a core, and how much of that a GPU would spare it. Zero until that is known.
  struct ItemCost {
    double seconds = 0;
    double saved = 0;
  };

  Start best_start(std::size_t items, int threads) const;
  /// What a job of about this size has taken there. Zero until that is known.
  double seconds_on_gpu(std::size_t items) const;
  ItemCost item_cost() const;

  void note_item_cost(const ItemCost& cost);
  void note_job(Start start, std::size_t items, double seconds);

 private:
  /// The first job of a kind also pays for set-up, so it takes two to know it.
  struct Quickest {
    int jobs = 0;
    double seconds = 0;
    std::size_t items = 0;

    bool is_known() const { return jobs >= 2; }
  };

  struct SizeClass {
    Quickest on_cpu;
    Quickest on_gpu;
  };

  mutable std::mutex mutex_;
  ItemCost item_cost_;
  std::array<SizeClass, 4 * 64> by_size_;
};

}  // namespace gpucrypt
