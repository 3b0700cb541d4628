#include "core/families/integers/rns_system.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <stdexcept>

namespace gpucrypt {
namespace {

constexpr DoubleLimb kRadix = DoubleLimb{1} << kLimbBits;

DoubleLimb residue_modulo(const mpz_class& value, DoubleLimb modulus) {
  return mpz_fdiv_ui(value.get_mpz_t(), modulus);
}

DoubleLimb inverse_modulo(const mpz_class& value, DoubleLimb modulus) {
  mpz_class result = residue_modulo(value, modulus);
  mpz_invert(result.get_mpz_t(), result.get_mpz_t(), mpz_class(modulus).get_mpz_t());
  return result.get_ui();
}

/// The worth of each byte of a residue whose unit is worth `unit`, modulo `modulus`.
std::array<DoubleLimb, kLimbBytes> byte_worths(DoubleLimb unit, DoubleLimb modulus) {
  return {unit, (unit << 8) % modulus, (unit << 16) % modulus, (unit << 24) % modulus};
}

}  // namespace

RnsSystem::RnsSystem(const RnsLayout& layout) : layout_(layout), moduli_{{1}, {}} {
  const auto is_short = [&](RnsBase base) { return std::ssize(moduli(base)) < layout.residues(); };
  const auto take_if_prime = [&](RnsBase base, DoubleLimb c) {
    if (mpz_probab_prime_p(mpz_class(c).get_mpz_t(), 1) == 0 || products_[kBaseN] % c == 0) return;
    moduli_[base].push_back(c);
    products_[base] *= c;
  };
  // Only numbers just below 2^32 / divisor have a small w.
  for (DoubleLimb divisor = 4; is_short(kBaseN); ++divisor) {
    for (DoubleLimb n = kRadix / divisor; n * divisor >= kRadix - (1 << 16) && is_short(kBaseN); --n) {
      if (layout.admits_to_n(n)) take_if_prime(kBaseN, n);
    }
  }
  for (DoubleLimb g = 1 << 16; is_short(kBaseM); --g) {
    if (layout.admits_to_m(g)) take_if_prime(kBaseM, (g << layout.step_bits()) - 1);
  }
  if (std::min(product(kBaseM), product(kBaseN)) < 2 * layout.digits * bound())
    throw std::logic_error("a base of the residue number system is too short");
}

void RnsSystem::write_constants(const mpz_class& p, Byte* constants) const {
  write_matrix_to_m(constants);
  write_matrix_to_n(p, constants);
  write_scales(constants);
  write_weights(p, constants);
  write_moduli(p, constants);
}

// q u_i^2 is -2^32 t_i / p, and q s_j^2 is the sum of t's bytes over p, of which redc has taken off 2^32.
void RnsSystem::write_moduli(const mpz_class& p, Byte* constants) const {
  auto* const limbs = reinterpret_cast<Limb*>(constants + layout_.moduli_start() * sizeof(Quad));
  for (int i = 0; i < layout_.residues(); ++i) {
    const auto at = [&](int place) -> Limb& { return limbs[RnsLayout::limb_among_moduli(i % 4, place)]; };
    for (const RnsBase base : {kBaseM, kBaseN}) {
      const DoubleLimb c = moduli(base)[i];
      at(layout_.modulus_place(base, i / 4)) = c;
      at(layout_.modulus_place(base, i / 4) + 1) = kRadix - inverse_modulo(c, kRadix);
      if (layout_.digits == 1) continue;
      at(layout_.carry_place(base, i / 4)) =
          kRadix * inverse_modulo(base == kBaseM ? mpz_class(-p) : p, c) % c;
      at(layout_.carry_place(base, i / 4) + 1) = kRadix / 2 / c * c;
    }
    at(layout_.step_place(i / 4)) = (moduli(kBaseM)[i] + 1) >> layout_.step_bits();
  }
}

// D_k is d N / n_j for a d below n_j, so D_k u_i is -d / n_j, and D_k / N is d / n_j.
void RnsSystem::write_matrix_to_m(Byte* constants) const {
  constexpr int kHalf = RnsLayout::kFractionHalfBits;
  const DoubleLimb step = DoubleLimb{1} << layout_.step_bits();
  for (int j = 0; j < layout_.residues(); ++j) {
    const DoubleLimb n = moduli(kBaseN)[j];
    const DoubleLimb unit =
        residue_modulo(product(kBaseM), n) * inverse_modulo(product(kBaseN) / n * kRadix, n) % n;
    const auto worths = byte_worths(unit, n);
    for (int byte = 0; byte < kLimbBytes; ++byte) {
      const DoubleLimb fraction = (worths[byte] << 2 * kHalf) / n;
      put(constants, kBaseM, kLimbBytes * j + byte, 0, fraction % (1 << kHalf), fraction >> kHalf);
    }
    for (int i = 1; i < layout_.residues(); ++i) {
      const DoubleLimb m = moduli(kBaseM)[i];
      const DoubleLimb scale = (m - inverse_modulo(n, m)) * step % m;
      for (int byte = 0; byte < kLimbBytes; ++byte) {
        const DoubleLimb entry = worths[byte] * scale % m;
        put(constants, kBaseM, kLimbBytes * j + byte, i, entry % step, entry / step);
      }
    }
  }
}

// t_i is x y / (N^2 2^32), so C_k is c M / m_i with c = -2^(8 byte) N^2 2^32 / (p M / m_i) mod m_i.
void RnsSystem::write_matrix_to_n(const mpz_class& p, Byte* constants) const {
  std::vector<mpz_class> scales;  // p s_j^2, in memory that is wiped
  for (const DoubleLimb n : moduli(kBaseN)) {
    const DoubleLimb s = kRadix * inverse_modulo(product(kBaseM), n) % n;
    scales.emplace_back(s * s % n * residue_modulo(p, n) % n);
  }
  for (int i = 1; i < layout_.residues(); ++i) {
    const DoubleLimb m = moduli(kBaseM)[i];
    const mpz_class others = product(kBaseM) / m;
    const auto worths = byte_worths(
        residue_modulo(-product(kBaseN) * product(kBaseN) * kRadix, m) * inverse_modulo(p * others, m) % m,
        m);
    for (int j = 0; j < layout_.residues(); ++j) {
      const DoubleLimb n = moduli(kBaseN)[j];
      const DoubleLimb wrap = kRadix % n;
      const DoubleLimb scale = residue_modulo(others, n) * scales[j].get_ui() % n;
      for (int byte = 0; byte < kLimbBytes; ++byte) {
        const DoubleLimb entry = worths[byte] * scale % n;
        put(constants, kBaseN, kLimbBytes * i + byte, j, entry % wrap, entry / wrap);
      }
    }
  }
}

void RnsSystem::write_scales(Byte* constants) const {
  const mpz_class read = mpz_class(1) << kLimbBits * layout_.limbs();  // what reading the limbs divides by
  for (int j = 0; j < layout_.residues(); ++j) {
    const DoubleLimb m = moduli(kBaseM)[j];
    const DoubleLimb n = moduli(kBaseN)[j];
    const DoubleLimb u = m - inverse_modulo(product(kBaseN), m);
    const DoubleLimb s = kRadix * inverse_modulo(product(kBaseM), n) % n;
    const RnsScales scales{
        .entry = {static_cast<Limb>(residue_modulo(read * u * u, m)),
                  static_cast<Limb>(residue_modulo(read * s * (layout_.digits == 1 ? kRadix : s), n))},
        .exit = static_cast<Limb>(residue_modulo(product(kBaseM), n) *
                                  inverse_modulo(product(kBaseN) / n, n) % n),
        .reciprocal = static_cast<Limb>((kRadix << RnsLayout::kExitFractionBits) / n)};
    std::memcpy(constants + (layout_.scales_start() + j) * sizeof(Quad), &scales, sizeof scales);
  }
}

void RnsSystem::write_weights(const mpz_class& p, Byte* constants) const {
  const int count = layout_.residues();
  const mpz_class modulus = layout_.digits == 1 ? p : p * p;
  mpz_class digit_worth = radix() / product(kBaseM);
  for (int digit = 0; digit < layout_.digits; ++digit, digit_worth *= -p) {
    Byte* const weights = constants + layout_.weights_start(digit) * sizeof(Quad);
    for (int step = 0; step <= count; ++step) {
      const mpz_class multiple =
          step < count ? mpz_class(product(kBaseN) / moduli(kBaseN)[step]) : mpz_class(-product(kBaseN));
      mpz_class weight = multiple * digit_worth << kLimbBits * (count + 1 - step);
      mpz_mod(weight.get_mpz_t(), weight.get_mpz_t(), modulus.get_mpz_t());
      mpz_export(weights + step * layout_.limbs() * sizeof(Limb), nullptr, -1, sizeof(Limb), 0, 0,
                 weight.get_mpz_t());
    }
  }
}

void RnsSystem::put(Byte* constants, RnsBase base, int k, int residue, Limb a, Limb b) const {
  for (int part = 0; part < 4; ++part)
    constants[layout_.offset(base, k, residue, part)] =
        static_cast<Byte>((part < 2 ? a : b) >> 8 * (part % 2));
}

}  // namespace gpucrypt
