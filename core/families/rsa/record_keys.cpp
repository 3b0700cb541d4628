#include "core/families/rsa/record_keys.hpp"

namespace gpucrypt {

ByteSpan RsaRecordKeys::add_item(const RsaKeyView& key, Packer& packer) const {
  constexpr Byte kUsualOctets[] = {kUsualExponent >> 16, 0, kUsualExponent & 0xFF};
  const bool is_usual = std::ranges::equal(key.e, kUsualOctets);
  const int exponent_bits = 8 * static_cast<int>(key.e.size()) - std::countl_zero(key.e[0]);
  const ModexpProblem& problem =
      (is_usual ? usual_exponent_ : any_exponent_)
          .problem_for({key.bits(), exponent_bits, key.bits()}, {true, !is_usual, true}, false);

  const ModexpLayout at = problem.layout();
  const ByteSpan input = packer.add_item(problem);
  if (!is_usual) copy_reversed(key.e, input.data());
  copy_reversed(key.n, &input[kLimbBytes * at.modulus_start()]);
  return input.subspan(kLimbBytes * at.base_start(), key.n.size());
}

RsaRecordKeys::Power RsaRecordKeys::power_of(const Outcome& outcome) {
  const ModexpLayout at = static_cast<const ModexpProblem*>(outcome.problem)->layout();
  const int bits = bit_length(
      without_leading_zeros(as_limbs(outcome.input).subspan(at.modulus_start(), at.modulus_limbs)));
  const ByteSpan block = outcome.output.first(divide_up(bits, 8));
  std::ranges::reverse(block);
  return {block, bits};
}

}  // namespace gpucrypt
