// The input checks of FIPS 203, sections 7.2 and 7.3. A key has the right length, and is aligned to 16 bytes.
#pragma once

#include "kernels/ml_kem/layout.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt::ml_kem {

GC_HD bool is_sound_public_key(Parameters parameters, const Byte* key) {
  const Place encoded{Place::Area::input, 0, parameters.rank * kWholeQuads};
  return are_below_modulus(encoded.within(key), parameters.rank).reveal();
}

/// Beyond the standard's check of the hash, both vectors must pass that of the modulus. Only the verdict
/// depends on the secret.
GC_HD bool is_sound_expanded_key(Parameters parameters, const Byte* key) {
  const int vector = parameters.rank * kWholeQuads;
  const Place vectors{Place::Area::input, 0, 2 * vector};
  const Place public_key{Place::Area::input, vector, vector + kSeedQuads};
  const Place hash{Place::Area::input, 2 * vector + kSeedQuads, kSeedQuads};
  return declassify(are_below_modulus(vectors.within(key), 2 * parameters.rank) &
                    equal(hash_of(public_key.within(key)), hash.within(key).get<Seed>()));
}

}  // namespace gpucrypt::ml_kem
