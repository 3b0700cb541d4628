// Throwaway keys and random columns for the survey's calls.
#pragma once

#include "core/parameters/curves/curve.hpp"
#include "core/tools/survey/sample_call.hpp"

namespace gpucrypt::survey {

using Keys = std::shared_ptr<const KeyRing>;

inline constexpr int kManyKeys = 100;

// Several keys are named "0", "1" and so on.

Keys rsa_keys(int bits, int count = 1);
Keys curve_keys(CurveId curve, int count = 1);
Keys post_quantum_keys(PostQuantumId id, int count = 1);
Keys paillier_key(int bits, bool is_private);

/// Value i is `make`(i).
SampleValues each_item(const std::function<std::string(std::size_t)>& make);
SampleValues random_bytes(std::size_t size);
/// Odd, and of just that length.
SampleValues random_integers(int bits);
/// The same, as the text of an option.
std::string random_integer_text(int bits);

// Item i takes key i, going round as needed.

SampleValues key_names(const KeyRing& keys);
/// As a record's `public_key`.
SampleValues public_keys(const KeyRing& keys);

}  // namespace gpucrypt::survey
