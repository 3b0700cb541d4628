// The rows of the registry whose work crypto_mb does, eight items at a time.
#pragma once

#include "core/engine/library_row.hpp"
#include "core/plumbing/support/crypto_mb.hpp"

namespace gpucrypt {

class LaneRoutine : public Routine {
 public:
  static constexpr std::size_t kLanes = CryptoMb::kLanes;

  /// Where there are fewer than eight items, the other lanes repeat the last and their results are dropped.
  struct Lanes {
    std::size_t first;  ///< The item of lane 0, in its group.
    std::array<ByteView, kLanes> inputs;
    std::array<ByteSpan, kLanes> outputs;   ///< They start zeroed.
    std::array<Status, kLanes> statuses{};  ///< They start `ok`.

    CryptoMb::In in() const {
      return each_lane([this](std::size_t lane) { return inputs[lane].data(); });
    }
    CryptoMb::Out out() const {
      return each_lane([this](std::size_t lane) { return outputs[lane].data(); });
    }

    /// Gives `status` to the lanes that have not passed, unless they have failed before.
    void require(const CryptoMb::Passed& passed, Status status = kDeclined) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if (!passed[lane] && statuses[lane] == Status::ok) statuses[lane] = status;
      }
    }
  };

  explicit LaneRoutine(const Problem& problem) : spare_outputs_(problem.output_bytes()) {}

  void compute(Group& group, std::size_t first, std::size_t count) override {
    for (const std::size_t end = first + count; first < end; first += kLanes) {
      const std::size_t used = std::min(kLanes, end - first);
      Lanes lanes{.first = first};
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        lanes.inputs[lane] = group.input(first + std::min(lane, used - 1));
        lanes.outputs[lane] = lane < used ? group.output(first + lane) : spare_outputs_[lane];
        std::memset(lanes.outputs[lane].data(), 0, lanes.outputs[lane].size());
      }
      run(lanes);
      std::copy_n(lanes.statuses.begin(), used, &group.statuses[first]);
    }
  }

 protected:
  virtual void run(Lanes& lanes) = 0;

  const CryptoMb& library = *crypto_mb();

 private:
  LaneBytes spare_outputs_;
};

/// The row whose routine is a `Made`, for those problems of the class `Task` that `fits` accepts.
template <class Task, class Made, class Fits>
Kernel crypto_mb_row(std::string_view sizes, LibraryTiming timing, Fits fits) {
  Kernel row = library_row<Task>(Arith::crypto_mb, sizes, timing, make_routine_of<Made, Task>);
  row.items_at_once = CryptoMb::kLanes;
  row.fits = [fits](const Problem& problem) { return fits(static_cast<const Task&>(problem)); };
  return row;
}

}  // namespace gpucrypt
