// The stages of ML-DSA for a CPU, each of which does a whole item on its stack.
#pragma once

#include "kernels/ml_dsa/stages.hpp"

namespace gpucrypt::ml_dsa {

struct DeriveOnCpu : Stage {
  void run(const Batch& batch, int item) const;
};

struct SignOnCpu : Stage {
  int is_checked;

  void run(const Batch& batch, int item) const;
};

struct VerifyOnCpu : Stage {
  void run(const Batch& batch, int item) const;
};

}  // namespace gpucrypt::ml_dsa
