// The problems of ML-DSA. kernels/ml_dsa/layout.hpp has their inputs and outputs.
#pragma once

#include <optional>

#include "core/engine/problem.hpp"
#include "core/parameters/keys/ml_dsa_key.hpp"
#include "kernels/ml_dsa/layout.hpp"

namespace gpucrypt {

class MlDsaProblem : public Problem {
 public:
  struct Form {
    PostQuantumId id;
    std::optional<PostQuantumKey> shared_key;
    bool is_checked = true;  ///< For signing.
    /// It gets only inputs from `make_test_input`, which say more than a job's can. The judge needs that.
    bool is_sample = false;
    ml_dsa::Parameters set = ml_dsa::set_of(id);  ///< Only tests bend these.
  };

  const Form& form() const { return form_; }
  const ml_dsa::Layout& layout() const { return layout_; }
  std::size_t launch_items() const final { return 16384; }

 protected:
  MlDsaProblem(std::string_view name, ml_dsa::Task task, const Form& form)
      : MlDsaProblem(name, {form.set, task, form.shared_key ? 0 : 1}, form) {}

  /// The shared key, or else a new one.
  PostQuantumKey test_key(TestValues& values) const;

 private:
  MlDsaProblem(std::string_view name, const ml_dsa::Layout& layout, const Form& form)
      : Problem(name, std::string(name_of(form.id)), layout.input_bytes(), layout.output_bytes()),
        form_(form),
        layout_(layout) {}

  Form form_;
  ml_dsa::Layout layout_;
};

/// From a private key to both keys. A test input that is an expanded key has the seed of that too.
class MlDsaDeriveProblem final : public MlDsaProblem {
 public:
  static constexpr std::string_view kTask = "ml-dsa-keys";

  explicit MlDsaDeriveProblem(const Form& form) : MlDsaProblem(kTask, ml_dsa::Task::derive, form) {}

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

/// The mu of a test input is that of its own randomness, as a message without a context.
class MlDsaSignProblem final : public MlDsaProblem {
 public:
  static constexpr std::string_view kTask = "ml-dsa-sign";

  explicit MlDsaSignProblem(const Form& form) : MlDsaProblem(kTask, ml_dsa::Task::sign, form) {}

  std::size_t answer_bytes() const override { return form().set.signature_bytes(); }
  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

/// Test inputs need the private part of a shared key.
class MlDsaVerifyProblem final : public MlDsaProblem {
 public:
  static constexpr std::string_view kTask = "ml-dsa-verify";

  explicit MlDsaVerifyProblem(const Form& form) : MlDsaProblem(kTask, ml_dsa::Task::verify, form) {}

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;
};

}  // namespace gpucrypt
