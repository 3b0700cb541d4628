// ML-KEM's three tasks. kernels/ml_kem/layout.hpp has their inputs and outputs. The status is `ok`.
#pragma once

#include "core/engine/problem.hpp"
#include "core/parameters/keys/post_quantum_key.hpp"
#include "kernels/ml_kem/layout.hpp"

namespace gpucrypt {

using KemTask = ml_kem::Task;

class MlKemProblem final : public Problem {
 public:
  static constexpr std::string_view kDeriveTask = "ml-kem-keygen";
  static constexpr std::string_view kEncapsulateTask = "ml-kem-encapsulate";
  static constexpr std::string_view kDecapsulateTask = "ml-kem-decapsulate";
  static std::string_view name_of(KemTask task);

  /// For items that each have a key of ML-KEM.
  MlKemProblem(const PostQuantumType& type, KemTask task, ml_kem::KeyForm form);
  MlKemProblem(const PostQuantumKey& key, KemTask task);

  const PostQuantumType& type() const { return type_; }
  const ml_kem::Layout& layout() const { return layout_; }
  /// Empty unless the items share it: expanded to decapsulate, and else public.
  ByteView key() const { return key_; }

  std::size_t launch_items() const override { return 16384; }
  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  MlKemProblem(const PostQuantumType& type, const ml_kem::Layout& layout);

  const PostQuantumType& type_;
  ml_kem::Layout layout_;
  SecretBytes key_;
};

}  // namespace gpucrypt
