// A kernel made ready for a constant-time check, with its secrets singled out.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt::test {

/// False for tasks such as verification, whose operands are all public.
bool has_secrets(const Kernel& kernel);

/// A kernel that declassifies often takes other steps for other secrets. On a steady course, all that it
/// declassifies is held the same, so that whatever else differs is a leak.
enum class Course { natural, steady };

struct Subject {
  Program program;

  /// The constants of two problems that differ in every secret. Whatever differs counts as secret.
  SecretBytes constants;
  SecretBytes twin_constants;

  /// Valid items, of which `secret_input_bytes` each are secret, from `secret_input_start` on.
  SecretBytes inputs;
  std::size_t secret_input_start;
  std::size_t secret_input_bytes;
  std::size_t count;

  /// Exponentiations are cut to their last few digits, which run the same code as the rest.
  Subject(const Kernel& kernel, std::size_t items, Course course = Course::natural);

  ByteSpan secret_input(std::size_t item) {
    return ByteSpan(inputs).subspan(item * program.input_bytes + secret_input_start, secret_input_bytes);
  }
};

}  // namespace gpucrypt::test
