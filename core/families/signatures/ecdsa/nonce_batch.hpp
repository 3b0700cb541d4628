// The nonces of a run of ECDSA signatures on the CPU, and their inverses, which share one inversion.
#pragma once

#include "core/families/signatures/ecdsa/problems.hpp"
#include "core/parameters/curves/batch_inversion.hpp"

namespace gpucrypt {

/// Gives the private key and the nonce of an item.
class NonceSource {
 public:
  explicit NonceSource(const EcdsaSignProblem& problem);

  void draw(ByteView input, SecretScalar& key, SecretScalar& nonce);

 private:
  const EcdsaSignProblem& problem_;
  int order_bits_;
  SecretScalars modulo_order_;
  SecretBytes key_;  ///< Big-endian, as the next is.
  SecretBytes number_;
};

class NonceBatch {
 public:
  static constexpr std::size_t kMostItems = 64;

  explicit NonceBatch(const EcdsaSignProblem& problem)
      : source_(problem), inversion_(problem.curve().order) {}

  /// Calls `sign` with the first item and the count of each run, once their secrets are ready. A run's items
  /// fail if its inverses fail their check, or if `sign` returns false.
  template <class Sign>
  void for_each_run(Group& group, std::size_t first, std::size_t count, Sign sign) {
    for (const std::size_t end = first + count; first < end; first += kMostItems) {
      const std::size_t length = std::min(kMostItems, end - first);
      if (!derive(group, first, length) || !sign(first, length))
        std::fill_n(&group.statuses[first], length, Status::check_failed);
    }
  }

  // Of an item of the run in hand. Beyond its end, those of its last.
  const SecretScalar& key(std::size_t item) const { return keys_[index_of(item)]; }
  const SecretScalar& nonce(std::size_t item) const { return nonces_[index_of(item)]; }
  const SecretScalar& inverse(std::size_t item) const { return inverses_[index_of(item)]; }
  std::size_t index_of(std::size_t item) const { return std::min(item - first_, nonces_.size() - 1); }

 private:
  bool derive(const Group& group, std::size_t first, std::size_t count);

  NonceSource source_;
  BatchInversion inversion_;
  std::size_t first_ = 0;
  std::vector<SecretScalar> keys_, nonces_, inverses_;
};

}  // namespace gpucrypt
