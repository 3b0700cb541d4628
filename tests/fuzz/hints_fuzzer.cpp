// The hints of an ML-DSA signature: a set of them has one encoding, and that one is always read.
#include "kernels/ml_dsa/hints.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {

void fuzz(std::string_view input) {
  using namespace ml_dsa;
  for (const Parameters& set : kSets) {
    std::vector<Byte> given(set.most_hints + set.rows);
    std::vector<Byte> written(given.size());
    copy_to(as_bytes(input.substr(0, given.size())), given.data());
    Bitmap read[kMostRows] = {};
    if (read_hints_vartime(set, given.data(), read)) {
      publish_hints(set, read, written.data());
      require(written == given, "what is read is canonical");
    }

    Bitmap chosen[kMostRows] = {};
    for (int i = 0; i < set.most_hints && given[i] != 0; ++i)
      chosen[given[i + 1] % set.rows].limbs[given[i] / kLimbBits] |= 1U << given[i] % kLimbBits;
    publish_hints(set, chosen, written.data());
    Bitmap again[kMostRows] = {};
    require(read_hints_vartime(set, written.data(), again) && std::memcmp(chosen, again, sizeof again) == 0,
            "hints read back");
  }
}

}  // namespace gpucrypt
