// RSA's public operation under a key that the item brings, as a power with a modulus in each item.
#pragma once

#include "core/engine/operation.hpp"
#include "core/families/integers/modexp_problem.hpp"
#include "core/parameters/keys/public_key_info.hpp"

namespace gpucrypt {

/// All threads may share it.
class RsaRecordKeys {
 public:
  const Problem& typical_problem() const { return *usual_exponent_.likely_problems().front(); }

  /// Adds an item. `fill` is given its block, as long as the modulus, for a big-endian number below that.
  template <class Fill>
  void pack(const RsaKeyView& key, Packer& packer, Fill fill) const {
    const ByteSpan block = add_item(key, packer);
    fill(block);
    std::ranges::reverse(block);
  }

  struct Power {
    ByteSpan block;  ///< Big-endian, and as long as the modulus.
    int modulus_bits;
  };

  /// Turns the output round in its place, so call it once.
  static Power power_of(const Outcome& outcome);

 private:
  static constexpr int kUsualExponent = 65537;

  ByteSpan add_item(const RsaKeyView& key, Packer& packer) const;

  ModexpSorter usual_exponent_{{.exponent = kUsualExponent}};
  ModexpSorter any_exponent_{{}};
};

}  // namespace gpucrypt
