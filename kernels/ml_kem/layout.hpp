// ML-KEM's parameter sets, and where each value of an item lies.
#pragma once

#include "kernels/ml_kem/sampling.hpp"

namespace gpucrypt::ml_kem {

/// FIPS 203, tables 2 and 3.
struct Parameters {
  static constexpr int kMostRank = 4;
  static constexpr int kEta2 = 2;

  int rank;  ///< The standard's k: 2, 3 or 4.

  GC_HD constexpr int eta1() const { return rank == 2 ? 3 : 2; }
  GC_HD constexpr int u_bits() const { return rank == 4 ? 11 : 10; }
  GC_HD constexpr int v_bits() const { return rank == 4 ? 5 : 4; }

  GC_HD constexpr std::size_t vector_bytes() const { return sizeof(Quad) * kWholeQuads * rank; }
  GC_HD constexpr std::size_t public_bytes() const { return vector_bytes() + kSeedBytes; }
  /// The secret vector, the public key, its hash, and z.
  GC_HD constexpr std::size_t expanded_bytes() const {
    return vector_bytes() + public_bytes() + 2 * sizeof(Seed);
  }
  GC_HD constexpr std::size_t ciphertext_bytes() const { return sizeof(Seed) * (rank * u_bits() + v_bits()); }
};

/// An input is the item's key, if it has one, and then its operand.
enum class Task : int {
  derive,       ///< No operand. The output is the public key.
  encapsulate,  ///< The operand is the message m. The output is the ciphertext and then the secret.
  decapsulate,  ///< The operand is the ciphertext. The output is the secret.
};

/// A key must have passed the standard's input checks.
enum class KeyForm : int {
  of_job,  ///< The constants start with room for an expanded key, and go on with its polynomials.
  seed,    ///< d and z.
  expanded,
  public_key,
};

/// The names in brackets are the standard's. A place that a task does not use is empty.
struct Layout {
  Parameters parameters{};
  Task task{};
  KeyForm form{};

  // The key, encoded.
  Place key_seed{};        ///< [d]
  Place encoded_secret{};  ///< [dk_PKE]
  Place public_key{};      ///< [ek]
  Place key_hash{};        ///< [h]
  Place rejection_seed{};  ///< [z]

  // The key, transformed.
  Place matrix{};         ///< [A] column by column, and then [t] as one more.
  Place secret_vector{};  ///< [s]

  Place message{};  ///< [m]
  Place ciphertext{};
  Place secret{};  ///< [K]

  // What one step leaves for the next.
  Place noise_seed{};  ///< [sigma] or [r]
  Place vector{};      ///< [e], [u] or [y], transformed.
  Place mismatches{};  ///< A quad for each polynomial of a ciphertext.

  int sizes[4] = {};  ///< The quads in each `Place::Area`.

  Layout() = default;
  constexpr Layout(Parameters its_parameters, Task its_task, KeyForm its_form)
      : parameters(its_parameters), task(its_task), form(its_form) {
    using enum Place::Area;
    place_key();
    const int rank = parameters.rank;
    noise_seed = take(scratch, kSeedBytes);
    vector = take_polynomials(scratch, rank);
    if (task == Task::derive) return;

    const bool encapsulates = task == Task::encapsulate;
    message = take(encapsulates ? input : scratch, kSeedBytes);
    ciphertext = take(encapsulates ? output : input, parameters.ciphertext_bytes());
    secret = take(output, kSeedBytes);
    if (!encapsulates) mismatches = take(scratch, (rank + 1) * sizeof(Quad));
  }

  constexpr std::size_t bytes_in(Place::Area area) const {
    return sizes[static_cast<int>(area)] * sizeof(Quad);
  }

 private:
  constexpr void place_key() {
    using enum Place::Area;
    if (form == KeyForm::seed) {
      key_seed = take(input, kSeedBytes);
      rejection_seed = take(input, kSeedBytes);
      public_key = take(task == Task::derive ? output : scratch, parameters.public_bytes());
      key_hash = take(scratch, kSeedBytes);
    } else if (form == KeyForm::public_key) {
      public_key = take(input, parameters.public_bytes());
      key_hash = take(scratch, kSeedBytes);
    } else {
      const Place::Area area = form == KeyForm::of_job ? constants : input;
      encoded_secret = take(area, parameters.vector_bytes());
      public_key = take(area, parameters.public_bytes());
      key_hash = take(area, kSeedBytes);
      rejection_seed = take(area, kSeedBytes);
    }
    const Place::Area area = form == KeyForm::of_job ? constants : scratch;
    matrix = take_polynomials(area, (parameters.rank + 1) * parameters.rank);
    if (task != Task::encapsulate) secret_vector = take_polynomials(area, parameters.rank);
  }

  constexpr Place take(Place::Area area, std::size_t bytes) {
    const Place place{area, sizes[static_cast<int>(area)], static_cast<int>(bytes / sizeof(Quad))};
    sizes[static_cast<int>(area)] += place.size;
    return place;
  }

  constexpr Place take_polynomials(Place::Area area, int count) {
    return take(area, sizeof(Quad) * kPolynomialQuads * count);
  }
};

}  // namespace gpucrypt::ml_kem
