#include "core/families/integers/crypto_mb_rows.hpp"

#include <fmt/format.h>

#include "core/engine/lane_routine.hpp"
#include "core/families/integers/modexp_words.hpp"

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

/// The library takes four lengths of modulus, so it works modulo a multiple of the item's own.
class ModexpLanes final : public LaneRoutine {
 public:
  explicit ModexpLanes(const ModexpProblem& problem)
      : LaneRoutine(problem),
        shape_(problem.shape()),
        bits_(*std::ranges::lower_bound(CryptoMb::kModulusBits, shape_.bits.modulus)),
        words_(problem) {}

 private:
  using Operands = std::array<ForModexp<WordView>, kLanes>;

  void run(Lanes& lanes) override {
    const Operands operands = each_lane([&](std::size_t lane) { return words_.of(lanes.inputs[lane]); });
    if (shape_.own.modulus || !std::exchange(has_moduli_, true)) take_moduli(operands);
    lanes.require(handled_);
    if (handled_.none()) return;

    for (std::size_t lane = 0; lane < kLanes; ++lane)
      reduce(operands[lane].base, operands[lane].modulus, bases_[lane]);
    const CryptoMb::In exponents =
        each_lane([&](std::size_t lane) { return bytes_of(operands[lane].exponent).data(); });
    lanes.require(library.power(powers_.out(), bases_.in(), exponents, shape_.bits.exponent, moduli_.in(),
                                bits_, scratch_));
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const WordView power(reinterpret_cast<const mp_limb_t*>(powers_[lane].data()), bits_ / GMP_NUMB_BITS);
      reduce(power, operands[lane].modulus, lanes.outputs[lane]);
    }
  }

  void take_moduli(const Operands& operands) {
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      to_little_endian(widened(from_little_endian(bytes_of(operands[lane].modulus)), bits_), moduli_[lane]);
    handled_ = library.handles(moduli_.in(), bits_, scratch_);
  }

  void reduce(WordView number, WordView modulus, ByteSpan result) {
    std::fill(copy_to(bytes_of(divider_.remainder(number, modulus)), result.data()),
              std::to_address(result.end()), 0);
  }

  ModexpProblem::Shape shape_;
  int bits_;
  ModexpWords words_;
  SilentDivider divider_;
  bool has_moduli_ = false;
  CryptoMb::Passed handled_;
  LaneBytes moduli_{bits_ / 8UL};
  LaneBytes bases_{bits_ / 8UL};
  LaneBytes powers_{bits_ / 8UL};
  SecretBytes scratch_;
};

}  // namespace

void add_crypto_mb_modexp_rows(std::vector<Kernel>& rows) {
  // Up to these, the library's padding and its table of 32 powers cost more than its lanes gain.
  constexpr int kShortModulusBits = 512;
  constexpr int kShortExponentBits = 8;

  if (crypto_mb() == nullptr) return;
  int above_bits = kShortModulusBits;
  for (const int bits : CryptoMb::kModulusBits) {
    const auto fits = [above_bits, bits](const ModexpProblem& problem) {
      const ForModexp<int>& lengths = problem.shape().bits;
      return !problem.shape().even && above_bits < lengths.modulus && lengths.modulus <= bits &&
             kShortExponentBits < lengths.exponent && lengths.exponent <= bits;
    };
    rows.push_back(crypto_mb_row<ModexpProblem, ModexpLanes>(
        fmt::format("odd, {}-{} bits", above_bits + 1, bits), LibraryTiming::constant, fits));
    rows.back().sample = [bits] {
      return std::make_unique<ModexpProblem>(ModexpProblem::Shape{{bits, bits, bits}, {true, true, true}},
                                             SharedOperands{});
    };
    above_bits = bits;
  }
}

}  // namespace gpucrypt
