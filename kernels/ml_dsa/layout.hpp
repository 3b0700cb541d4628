// Where the stages of ML-DSA find an item's parts.
#pragma once

#include "kernels/ml_dsa/parameters.hpp"
#include "kernels/stage/batch.hpp"
#include "kernels/target/bytes.hpp"
#include "kernels/target/mask.hpp"

namespace gpucrypt::ml_dsa {

enum class Task : int { derive, sign, verify };

/// The status of an expanded key whose parts disagree.
inline constexpr Status kUnsoundKey = Status::first_of_task;

/// `ok` unless `condition` holds, which chooses no branch.
GC_HD Status status_if(Mask condition, Status status) {
  return static_cast<Status>(Limb(status) & condition.bits());
}

/// How the input of a signature starts. An item that has its own keys goes on with both.
struct SigningInput {
  Byte mu[kHashBytes];
  Limb is_wanted;  ///< Zero in the items that pad a launch, which get no tries.
  alignas(16) Byte randomness[kSeedBytes];
};

/// How the input for deriving both keys starts. Room for an expanded key follows.
struct DerivingInput {
  Limb is_expanded;  ///< If so, the seed is not read.
  alignas(16) Byte seed[kSeedBytes];
};

/// To verify, the input is mu, the signature and an item's own public key, and the output is a quad that
/// starts with 1 or 0.
///
/// The constants of a shared key are that key, prepared, and then the signing seed K of a private one.
struct Layout {
  Parameters set;
  Task task;
  int has_own_keys;

  GC_HD constexpr int own_key_at() const {
    if (task == Task::verify) return kHashBytes + set.signature_room();
    return task == Task::sign ? sizeof(SigningInput) : sizeof(DerivingInput);
  }

  GC_HD constexpr int input_bytes() const {
    const int expanded_key = task != Task::verify ? set.expanded_key_bytes() : 0;
    const int public_key = task != Task::derive ? set.public_key_bytes() : 0;
    return own_key_at() + (has_own_keys ? expanded_key + public_key : 0);
  }

  GC_HD constexpr int output_bytes() const {
    if (task == Task::derive) return set.both_keys_bytes();
    return task == Task::sign ? set.signature_room() : sizeof(Quad);
  }

  GC_HD static const SigningInput& signing(const Byte* input) {
    return *reinterpret_cast<const SigningInput*>(input);
  }

  /// The seed or the expanded key to derive from.
  GC_HD ByteView given_key(const Byte* input) const {
    const auto& start = *reinterpret_cast<const DerivingInput*>(input);
    return start.is_expanded != 0 ? ByteView(input + sizeof start, set.expanded_key_bytes()) : start.seed;
  }

  GC_HD static const Byte* mu(const Batch& batch, int item) { return batch.input(item); }

  GC_HD const Byte* signature(const Batch& batch, int item) const {
    return task == Task::sign ? batch.output(item) : batch.input(item) + kHashBytes;
  }

  /// Null when verifying.
  GC_HD const Byte* own_expanded_key(const Batch& batch, int item) const {
    if (task == Task::verify) return nullptr;
    return task == Task::derive ? batch.output(item) : batch.input(item) + own_key_at();
  }

  GC_HD const Byte* own_public_key(const Batch& batch, int item) const {
    if (task == Task::verify) return batch.input(item) + own_key_at();
    return own_expanded_key(batch, item) + set.expanded_key_bytes();
  }
};

}  // namespace gpucrypt::ml_dsa
