// ML-DSA's keys from the private keys of records, each of which is a seed or an expanded key.
#pragma once

#include "core/engine/block.hpp"
#include "core/families/signatures/ml_dsa/problems.hpp"

namespace gpucrypt {

class MlDsaKeyMaker {
 public:
  explicit MlDsaKeyMaker(PostQuantumId id) : problem_({id}) {}

  const Problem& problem() const { return problem_; }

  /// `results` has the width of a public key, or of both keys.
  void derive(Block& block, const Column& private_keys, const Column& results) const;
  /// One of them, on the host. Throws an ItemError.
  PostQuantumKey derive(ByteView private_key) const;

 private:
  ItemError explain(const Fault& fault, std::string_view field) const;

  MlDsaDeriveProblem problem_;
};

}  // namespace gpucrypt
