// One row of the kernel registry.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/engine/problem.hpp"
#include "kernels/launch/program.hpp"

namespace gpucrypt {

/// The run-time parameters of a kernel; zero where it has no such thing.
struct Tuning {
  int window = 0;
  int lanes = 0;
};

/// One of the project's own kernels, made ready for a problem. It runs on the GPU or on the host.
struct Plan {
  Program program;        ///< The engine fills in `input_bytes` and `output_bytes`.
  SecretBytes constants;  ///< What `Batch::constants` returns; holds no pointers.
};

/// A library kernel, made ready for a problem. Each thread has its own. The output starts zeroed.
class Routine {
 public:
  virtual ~Routine() = default;
  virtual Status run(ByteView input, ByteSpan output) = 0;
};

struct Kernel {
  static constexpr std::string_view kLibrary = "library";

  std::string_view task;
  std::string_view algorithm;  ///< What --kernel selects.
  std::string_view arith;      ///< What --arith selects; "openssl" or "gmp" for a library.
  std::string sizes;           ///< For people: "RSA-2048", "P-256".
  bool constant_time = true;

  /// `auto` prefers this row's host build to the library on the CPU.
  bool beats_library = false;

  /// The widths that --window may name, and the lanes that --lanes may.
  int min_window = 0;
  int max_window = 0;
  Tuning defaults;
  std::vector<int> lane_choices;

  /// Called only with problems of this row's task.
  std::function<bool(const Problem&)> fits;

  /// A library row has `routine`; any other has `plan`.
  std::function<Plan(const Problem&, const Tuning&)> plan;
  std::function<std::unique_ptr<Routine>(const Problem&)> routine;

  /// A typical problem, made without delay, for `selftest` and `bench`. Library rows have none.
  std::function<std::unique_ptr<Problem>()> sample;

  bool is_library() const { return algorithm == kLibrary; }
};

/// Every kernel. Among rows that fit a problem, the earlier is the faster on a GPU. Each problem fits a
/// library row, which judges the others in tests and recomputes results that fail their check.
const std::vector<Kernel>& registry();

}  // namespace gpucrypt
