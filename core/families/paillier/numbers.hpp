// The values, nonces and ciphertexts of one key: from items to the limbs of problems.hpp, and back to
// answers.
#pragma once

#include "core/batch/answers.hpp"
#include "core/parameters/keys/paillier_key.hpp"

namespace gpucrypt {

/// Fields may be longer than any key allows, so that such a number is `out_of_range` like the others.
inline constexpr int kMaxPaillierFieldBits = 16384;

/// Of a value, only the length and the sign choose branches. Whatever reads an item throws an ItemError.
class PaillierNumbers {
 public:
  /// With `is_signed`, values run from -(n / 3 - 1) to n / 3 - 1, and a negative one is held as that plus n.
  PaillierNumbers(const PaillierPublicKey& key, bool is_signed);

  std::size_t value_bytes() const { return value_bytes_; }
  std::size_t ciphertext_bytes() const { return ciphertext_bytes_; }
  const Integer& n() const { return key_.n; }

  /// From n to n^2 - 1, since a shorter number is a plain value or has been cut short. Only decryption finds
  /// one that shares a factor with n.
  LimbView ciphertext(const Item& item, const Field& field) const;
  /// Of a value that is in range.
  LimbView magnitude(const Item& item, const Field& field) const;

  // These fill limbs that are zero.

  void write_value(const Item& item, const Field& field, std::span<Limb> to) const;
  void write_nonce_vartime(const Item& item, const Field& field, std::span<Limb> to) const;
  /// Uniform from 1 to n - 1.
  void draw_nonce(std::span<Limb> to) const;

  /// Overwrites `residue`, and throws an ItemError if it stands for no signed value.
  void answer_value(std::span<Limb> residue, Answers& answers) const;
  void answer_ciphertext(ByteView limbs, Answers& answers) const {
    answers.set_integer(0, limbs, ciphertext_bytes_);
  }
  /// For a sum or product. A 1 would be refused as a plain value later, and becomes another encryption of 0.
  void answer_combination(ByteView limbs, Answers& answers) const;

 private:
  PaillierPublicKey key_;
  bool is_signed_;
  std::size_t value_bytes_;
  std::size_t ciphertext_bytes_;

  // Without leading zero limbs.
  std::vector<Limb> n_;
  std::vector<Limb> n_squared_;
  std::vector<Limb> magnitude_bound_;
};

inline bool is_one(LimbView number) { return number.size() == 1 && number[0] == 1; }

/// The error of a number that shares a factor with n.
ItemError shares_a_factor(const Field& field);

}  // namespace gpucrypt
