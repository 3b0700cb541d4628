// What operations ask of kernels.
#pragma once

#include <string>
#include <string_view>

#include "core/plumbing/support/bytes.hpp"
#include "kernels/stage/batch.hpp"

namespace gpucrypt {

class TestValues;

/// A task together with all that its items share: a key, a curve, a size class.
///
/// An item is a fixed number of bytes in and out, laid out as the subclass documents. Every kernel of the
/// task gives the same status for the same input, and the same answer where that status is `ok`.
class Problem {
 public:
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  /// Matches `Kernel::task`.
  std::string_view task() const { return task_; }

  /// For people: "RSA-2048", "P-256".
  const std::string& name() const { return name_; }

  std::size_t input_bytes() const { return input_bytes_; }
  std::size_t output_bytes() const { return output_bytes_; }

  /// The answer is this much of the start of an output. Kernels may leave anything in the rest.
  virtual std::size_t answer_bytes() const { return output_bytes_; }

  /// Where items are large and yet slow: how many a launch needs, so that eight launches fill a GPU.
  virtual std::size_t launch_items() const { return 0; }

  /// Writes an input for a self-test or benchmark over zeroed memory. With `edge_cases`, some inputs are
  /// carry-hostile, exceptional or invalid; without, all are valid and uniform.
  virtual void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const = 0;

 protected:
  Problem(std::string_view task, std::string name, std::size_t input_bytes, std::size_t output_bytes)
      : task_(task), name_(std::move(name)), input_bytes_(input_bytes), output_bytes_(output_bytes) {}

 private:
  std::string_view task_;
  std::string name_;
  std::size_t input_bytes_;
  std::size_t output_bytes_;
};

/// Packed items of one problem, on the host.
struct Group {
  const Problem* problem = nullptr;
  SecretBytes inputs;
  SecretBytes outputs;
  std::vector<Status> statuses;

  std::size_t size() const { return statuses.size(); }

  /// Adds an item and returns its input, zeroed.
  ByteSpan add() {
    statuses.push_back(Status::unwritten);
    const ByteSpan input = extend(inputs, problem->input_bytes());
    std::memset(input.data(), 0, input.size());
    return input;
  }

  ByteView input(std::size_t item) const {
    return ByteView(inputs).subspan(item * problem->input_bytes(), problem->input_bytes());
  }

  ByteSpan output(std::size_t item) {
    return ByteSpan(outputs).subspan(item * problem->output_bytes(), problem->output_bytes());
  }
};

}  // namespace gpucrypt
