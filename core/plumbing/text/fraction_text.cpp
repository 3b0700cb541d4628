#include "core/plumbing/text/fraction_text.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/integer_text.hpp"

namespace gpucrypt {
namespace {

/// The exact value of a double has at most 1,075 digits.
constexpr std::size_t kMostFractionDigits = 20'000;

Integer power_of(unsigned long base, unsigned long exponent) {
  Integer power;
  mpz_ui_pow_ui(power.get_mpz_t(), base, exponent);
  return power;
}

/// Needs `above` not below zero.
Integer rounded_quotient(const Integer& above, const Integer& below) {
  Integer quotient;
  Integer rest;
  mpz_fdiv_qr(quotient.get_mpz_t(), rest.get_mpz_t(), above.get_mpz_t(), below.get_mpz_t());
  rest <<= 1;
  const int side = cmp(rest, below);
  if (side > 0 || (side == 0 && mpz_odd_p(quotient.get_mpz_t()))) ++quotient;
  return quotient;
}

/// Removes a sign, and returns true for a minus.
bool take_minus(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::string_view take_decimal_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, std::ranges::find_if_not(text, is_digit) - text.begin());
  text.remove_prefix(digits.size());
  return digits;
}

/// The number is these digits, times ten to the exponent.
struct DecimalNumber {
  SecretVector<char> digits;  ///< They end in NUL.
  long exponent;
};

/// An exponent is cut down to one that is still beyond every limit.
std::optional<DecimalNumber> split_decimal(std::string_view text) {
  const std::string_view whole = take_decimal_digits(text);
  if (text.starts_with('.')) text.remove_prefix(1);
  const std::string_view fraction = take_decimal_digits(text);
  if (whole.empty() && fraction.empty()) return std::nullopt;

  long exponent = 0;
  if (text.starts_with('e') || text.starts_with('E')) {
    text.remove_prefix(1);
    const bool negative = take_minus(text);
    const std::string_view digits = take_decimal_digits(text);
    if (digits.empty()) return std::nullopt;
    for (const char digit : digits)
      exponent = std::min<long>(10 * exponent + (digit - '0'), 2 * kMostFractionDigits);
    if (negative) exponent = -exponent;
  }
  if (!text.empty()) return std::nullopt;

  DecimalNumber number{SecretVector<char>(whole.size() + fraction.size() + 1, '\0'),
                       exponent - std::ssize(fraction)};
  std::ranges::copy(fraction, std::ranges::copy(whole, number.digits.begin()).out);
  return number;
}

[[noreturn]] void refuse_fraction(ErrorCode code, std::string_view field, std::string_view fault) {
  throw ItemError(code, fmt::format("{}: {}", field, fault));
}

Integer within_limit(Integer units, const FixedPoint& format) {
  if (bit_length(units) > format.max_bits)
    refuse_fraction(ErrorCode::out_of_range, format.field, "too large for any key");
  return units;
}

}  // namespace

Integer FixedPoint::of_text(std::string_view text) const {
  text = trim(text);
  if (text.size() > kMostFractionDigits)
    refuse_fraction(ErrorCode::limit_exceeded, field,
                    fmt::format("longer than the limit of {} digits", kMostFractionDigits));
  const int sign = take_minus(text) ? -1 : 1;
  if (text.starts_with("0x") || text.starts_with("0X"))
    return sign * of_integer(parse_integer(text, max_bits, field));

  const std::optional<DecimalNumber> number = split_decimal(text);
  if (!number) {
    const auto is = [&](std::string_view word) { return equals_ignoring_case(text, word); };
    if (is("inf") || is("infinity") || is("nan"))
      refuse_fraction(ErrorCode::out_of_range, field, "not finite");
    refuse_fraction(
        ErrorCode::bad_integer, field,
        "not a decimal number; write it as in -1.25 or 3e-7, with a point and without separators");
  }
  Integer units(number->digits.data(), 10);
  units <<= bits;
  const Integer scale = power_of(10, std::abs(number->exponent));
  return sign * within_limit(number->exponent < 0 ? rounded_quotient(units, scale) : units * scale, *this);
}

Integer FixedPoint::of_double(double value) const {
  if (!std::isfinite(value)) refuse_fraction(ErrorCode::out_of_range, field, "not finite");
  constexpr int kDigits = std::numeric_limits<double>::digits;
  int exponent = 0;
  const Integer digits(std::ldexp(std::frexp(std::abs(value), &exponent), kDigits));
  const int shift = exponent - kDigits + bits;
  return (value < 0 ? -1 : 1) *
         within_limit(shift < 0 ? rounded_quotient(digits, power_of_two(-shift)) : digits << shift, *this);
}

Integer FixedPoint::of_integer(const Integer& value) const { return within_limit(value << bits, *this); }

// u / 2^k = u 5^k / 10^k, which ends in no zero once u is odd.
void append_fraction(const Integer& units, int bits, Buffer& text) {
  if (units < 0) text.push_back('-');
  const std::size_t places = bits - std::min<mp_bitcnt_t>(mpz_scan1(units.get_mpz_t(), 0), bits);
  const Integer scaled = (abs(units) >> (bits - places)) * power_of(5, places);
  SecretVector<char> room(mpz_sizeinbase(scaled.get_mpz_t(), 10) + 2);
  const std::string_view digits = mpz_get_str(room.data(), 10, scaled.get_mpz_t());
  const std::size_t whole = digits.size() - std::min(places, digits.size());
  text.append(whole == 0 ? "0" : digits.substr(0, whole));
  if (places == 0) return;
  text.push_back('.');
  std::ranges::fill(text.extend(places - (digits.size() - whole)), '0');
  text.append(digits.substr(whole));
}

}  // namespace gpucrypt
