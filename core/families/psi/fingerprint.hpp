// An identifier as the protocol sees it: the first half of the SHA-256 of its normal form. So the memory for
// a list does not depend on how long its identifiers are.
#pragma once

#include <array>

#include "core/families/psi/normal_form.hpp"

namespace gpucrypt::psi {

/// That of a missing identifier is zeros.
using Fingerprint = std::array<Byte, 16>;

/// Makes the fingerprints of a run of rows.
class Fingerprinter {
 public:
  Fingerprinter(Normalization normalization, std::size_t rows);

  /// Throws an ItemError for a rounded number, and for text to normalise that is not UTF-8.
  void add(std::string_view identifier);
  /// Of all that were added.
  std::span<const Fingerprint> finish();

 private:
  /// An identifier that SHA-256 takes in one block, with its padding.
  struct Waiting {
    std::array<Byte, 64> block;
    std::size_t row;
  };

  void hash_waiting();

  Normalization normalization_;
  Buffer normal_;
  SecretVector<Waiting> waiting_;
  SecretVector<Fingerprint> fingerprints_;
};

}  // namespace gpucrypt::psi
