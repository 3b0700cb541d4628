// Paillier's scheme with g = n + 1. Numbers are limbs, least significant first: `value_limbs` of them for a
// value or a nonce, and twice as many for a ciphertext.
#pragma once

#include "core/engine/problem.hpp"
#include "core/keys/paillier_key.hpp"

namespace gpucrypt {

/// Whole quads that hold n.
inline int value_limbs(const PaillierPublicKey& key) {
  return round_up(divide_up(bit_length(key.n), kLimbBits), 4);
}

/// From a nonce r below n and an operand to a ciphertext: (1 + m n) r^n mod n^2 for a value m below n, and
/// c r^n mod n^2 for a ciphertext c, which keeps its value and gets fresh randomness.
class PaillierEncryptProblem final : public Problem {
 public:
  static constexpr std::string_view kTask = "paillier-encrypt";
  enum class Operand { value, ciphertext };

  explicit PaillierEncryptProblem(PaillierPublicKey key, Operand operand = Operand::value);

  const PaillierPublicKey& key() const { return key_; }
  Operand operand() const { return operand_; }
  std::size_t nonce_bytes() const { return output_bytes() / 2; }

  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  PaillierPublicKey key_;
  Operand operand_;
};

/// From a number below n^2 to its value. The status is `kNotACiphertext` if it shares a factor with n.
class PaillierDecryptProblem final : public Problem {
 public:
  static constexpr std::string_view kTask = "paillier-decrypt";

  explicit PaillierDecryptProblem(PaillierPrivateKey key);

  const PaillierPrivateKey& key() const { return key_; }
  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  PaillierPrivateKey key_;
};

/// From `terms` ciphertexts to their product modulo n^2, which encrypts the sum of their values.
class PaillierAddProblem final : public Problem {
 public:
  static constexpr std::string_view kTask = "paillier-add";

  PaillierAddProblem(PaillierPublicKey key, int terms);

  const PaillierPublicKey& key() const { return key_; }
  int terms() const { return static_cast<int>(input_bytes() / output_bytes()); }
  void make_test_input(TestValues& values, bool edge_cases, ByteSpan input) const override;

 private:
  PaillierPublicKey key_;
};

/// For prime `i`, p, and the other one, q: the multiple of q below n that is -1 / q modulo p.
Integer crt_weight(const PaillierPrivateKey& key, int i);

/// A key that anyone can compute, for self-tests and benchmarks. `bits` is as for `sample_rsa_key`.
PaillierPrivateKey sample_paillier_key(int bits);

}  // namespace gpucrypt
