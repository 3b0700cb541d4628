#pragma once

namespace gpucrypt {

/// Decides whether a variable-time kernel may run.
enum class Secrecy {
  none,         ///< Always.
  operands,     ///< With --variable-time, or when --kernel or --arith names one.
  private_key,  ///< Only with --variable-time.
};

}  // namespace gpucrypt
