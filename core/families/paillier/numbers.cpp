#include "core/families/paillier/numbers.hpp"

#include <fmt/format.h>

#include "core/families/integers/limbs.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

/// Shows `take` each limb of a - b, and returns true if that is negative. Only the lengths choose branches.
template <class Take>
bool subtract_limbs(LimbView a, LimbView b, Take take) {
  DoubleLimb borrow = 0;
  for (std::size_t i = 0; i < std::max(a.size(), b.size()); ++i) {
    const DoubleLimb difference = DoubleLimb{i < a.size() ? a[i] : 0} - (i < b.size() ? b[i] : 0) - borrow;
    take(i, static_cast<Limb>(difference));
    borrow = difference >> (2 * kLimbBits - 1);
  }
  return borrow != 0;
}

bool is_below(LimbView a, LimbView b) {
  return subtract_limbs(a, b, [](std::size_t /*place*/, Limb /*limb*/) {});
}

/// Replaces x by n - x.
void reflect(std::span<Limb> x, LimbView n) {
  subtract_limbs(n, x, [x](std::size_t place, Limb limb) { x[place] = limb; });
}

ItemError outside(const Field& field, std::string_view range) {
  return {ErrorCode::out_of_range, fmt::format("{}: must be from {}", field.name, range)};
}

}  // namespace

ItemError shares_a_factor(const Field& field) {
  return {ErrorCode::out_of_range, fmt::format("{}: shares a factor with the key's n", field.name)};
}

PaillierNumbers::PaillierNumbers(const PaillierPublicKey& key, bool is_signed)
    : key_(key),
      is_signed_(is_signed),
      value_bytes_(byte_length(key.n)),
      ciphertext_bytes_(byte_length(key.n_squared())),
      n_(limbs_of(key.n)),
      n_squared_(limbs_of(key.n_squared())),
      magnitude_bound_(is_signed ? limbs_of(key.n / 3) : n_) {}

LimbView PaillierNumbers::ciphertext(const Item& item, const Field& field) const {
  const LimbView number = item.integer(field);
  if (!is_below_vartime(number, n_squared_)) throw outside(field, "n to n^2 - 1; it may be another key's");
  if (is_below_vartime(number, n_))
    throw outside(field, "n to n^2 - 1; encrypt a plain value first, and check that none was cut short");
  return number;
}

LimbView PaillierNumbers::magnitude(const Item& item, const Field& field) const {
  const LimbView number = item.integer(field);
  if (item.is_negative(field) && !is_signed_) {
    throw ItemError(ErrorCode::bad_integer,
                    fmt::format("{}: negative numbers do not go with --unsigned", field.name));
  }
  if (!is_below(number, magnitude_bound_))
    throw outside(field, is_signed_ ? "-(n/3 - 1) to n/3 - 1; --unsigned takes 0 to n - 1" : "0 to n - 1");
  return number;
}

void PaillierNumbers::write_value(const Item& item, const Field& field, std::span<Limb> to) const {
  copy_to(magnitude(item, field), to.data());
  if (item.is_negative(field)) reflect(to, n_);
}

void PaillierNumbers::write_nonce_vartime(const Item& item, const Field& field, std::span<Limb> to) const {
  const LimbView nonce = item.integer(field);
  if (nonce.empty() || !is_below_vartime(nonce, n_)) throw outside(field, "1 to n - 1");
  if (gcd(from_limbs(nonce), key_.n) != 1) throw shares_a_factor(field);
  copy_to(nonce, to.data());
}

// Meeting a multiple of a prime is as unlikely as factoring n by a guess, so that is not looked for.
void PaillierNumbers::draw_nonce(std::span<Limb> to) const {
  static constexpr Limb kOne[] = {1};
  const std::span<Limb> nonce = to.first(n_.size());
  do {
    openssl::fill_random({reinterpret_cast<Byte*>(nonce.data()), nonce.size_bytes()});
    nonce.back() &= ~Limb{0} >> std::countl_zero(n_.back());
  } while (!is_below(nonce, n_) || is_below(nonce, kOne));
}

// 1 would be taken for a plain value when it is read back. Since n is odd, -1 encrypts 0 as well.
void PaillierNumbers::answer_combination(ByteView limbs, Answers& answers) const {
  if (!is_one(without_leading_zeros(as_limbs(limbs)))) return answer_ciphertext(limbs, answers);
  answer_ciphertext(bytes_of<Limb>(limbs_of(key_.n_squared() - 1)), answers);
}

void PaillierNumbers::answer_value(std::span<Limb> residue, Answers& answers) const {
  const bool negative = is_signed_ && !is_below(residue, magnitude_bound_);
  if (negative) {
    reflect(residue, n_);
    if (!is_below(residue, magnitude_bound_)) {
      throw ItemError(ErrorCode::out_of_range,
                      "ciphertext: its value is outside -(n/3 - 1) to n/3 - 1; "
                      "a sum or product has overflowed, or this is another key's; for values from 0 to n - 1 "
                      "give --unsigned");
    }
  }
  answers.set_integer(0, bytes_of<Limb>(residue), value_bytes_, negative);
}

}  // namespace gpucrypt
