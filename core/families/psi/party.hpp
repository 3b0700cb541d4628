// One party's three steps. With secrets a and b, and H from fingerprints to ristretto255, its offer has
// a·H(x) for each x of its list. The other's answer to that has b·a·H(x), and its own answer to the other's
// offer a·b·H(y). So an entry that is in both answers stands for an identifier that is in both lists.
#pragma once

#include "core/families/psi/blinding.hpp"
#include "core/families/psi/shuffled_list.hpp"

namespace gpucrypt::psi {

/// Its steps throw a JobError or a GpuError.
struct Party {
  /// With a fresh secret, for a list of `size` identifiers.
  static Party make(Normalization normalization, std::size_t size);

  Header offer;        ///< Of its own.
  SecretBytes secret;  ///< Big-endian.

  Report write_offer(const ShuffledList& list, Sink sink, const Workshop& workshop) const;

  /// Of its answer to an offer, unless that must have none.
  Header answer_to(const Envelope& their_offer) const;
  /// A secret answers one offer, as each more would let the other party test further identifiers. So `sink`
  /// gets nothing that differs from `earlier`, the file of any answer that it has given.
  Report write_answer(const Envelope& their_offer, ByteView earlier, Sink sink,
                      const Workshop& workshop) const;

  /// Sets a byte of `verdicts` for each row of `places`: 1 if both parties have its identifier, else 0.
  /// Returns how many different identifiers they share.
  std::size_t match(const Envelope& own_answer, const Envelope& their_answer, std::span<const Place> places,
                    ByteSpan verdicts, int threads) const;
};

}  // namespace gpucrypt::psi
