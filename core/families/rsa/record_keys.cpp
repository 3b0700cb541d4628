#include "core/families/rsa/record_keys.hpp"

namespace gpucrypt {

RsaRecordKeys::Size RsaRecordKeys::add(const RsaKeyView& key, std::size_t item, ColumnBuilder& moduli,
                                       ColumnBuilder& exponents) {
  const Number exponent = big_endian(key.e);
  const bool is_usual = exponent.limbs() == 1 && exponent[0] == kUsualExponent;
  moduli.set(item, key.n);
  if (!is_usual) exponents.set(item, key.e);
  return {static_cast<std::uint16_t>(key.bits()),
          static_cast<std::uint16_t>(is_usual ? 0 : 8 * key.e.size())};
}

const ModexpProblem& RsaRecordKeys::problem_for(Size size) const {
  const bool is_usual = size.exponent_bits == 0;
  const int exponent_bits =
      is_usual ? static_cast<int>(std::bit_width(unsigned{kUsualExponent})) : size.exponent_bits;
  return (is_usual ? usual_exponent_ : any_exponent_)
      .problem_for(ModexpClass::of({size.modulus_bits, exponent_bits, size.modulus_bits},
                                   {true, !is_usual, true}, false));
}

RsaFrame RsaRecordKeys::frame_for(Size size, const Column& moduli, const Column& exponents) const {
  const ModexpLayout at = problem_for(size).layout();
  return {moduli, exponents, true, sizeof(Limb) * at.base_start(), sizeof(Limb) * at.modulus_start()};
}

}  // namespace gpucrypt
