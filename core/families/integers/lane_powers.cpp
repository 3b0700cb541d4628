#include "core/families/integers/lane_powers.hpp"

namespace gpucrypt {
namespace {

/// A multiple of `modulus` that is odd, and has `bits` or `bits` - 1 bits. The factor has no long runs of
/// equal bits, which the library would stumble over.
Integer widened(const Integer& modulus, int bits) {
  constexpr Limb kGoldenRatio = 0x9E3779B9;
  const int room = bits - bit_length(modulus);
  if (room <= 1) return modulus;
  const std::vector<Limb> pattern(divide_up(room, kLimbBits), kGoldenRatio);
  return modulus * (from_limbs(pattern) >> (-room & (kLimbBits - 1)) | 1);
}

}  // namespace

void LanePowers::set_moduli(const Numbers& moduli) {
  for (std::size_t lane = 0; lane < moduli.size(); ++lane) {
    moduli_[lane].assign(moduli[lane].begin(), moduli[lane].end());
    to_little_endian(widened(from_little_endian(bytes_of(moduli[lane])), bits_), multiples_[lane]);
  }
  handled_ = library_.handles(multiples_.in(), bits_, scratch_);
}

CryptoMb::Passed LanePowers::raise(const Numbers& bases, const Numbers& exponents, int exponent_bits,
                                   const std::array<ByteSpan, CryptoMb::kLanes>& results) {
  if (handled_.none()) return {};
  for (std::size_t lane = 0; lane < bases.size(); ++lane) reduce(bases[lane], lane, bases_[lane]);
  const CryptoMb::Passed passed =
      library_.power(powers_.out(), bases_.in(),
                     each_lane([&](std::size_t lane) { return bytes_of(exponents[lane]).data(); }),
                     exponent_bits, multiples_.in(), bits_, scratch_);
  for (std::size_t lane = 0; lane < bases.size(); ++lane)
    reduce(as_words(powers_[lane]), lane, results[lane]);
  return passed & handled_;
}

void LanePowers::reduce(WordView number, std::size_t lane, ByteSpan result) {
  std::fill(copy_to(bytes_of(divider_.remainder(number, moduli_[lane])), result.data()),
            std::to_address(result.end()), 0);
}

}  // namespace gpucrypt
