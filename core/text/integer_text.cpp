#include "core/text/integer_text.hpp"

#include <fmt/core.h>

#include "core/support/error.hpp"
#include "core/support/integer.hpp"
#include "core/text/characters.hpp"
#include "core/text/digit_vectors.hpp"

namespace gpucrypt {
namespace {

using namespace digits;

/// Two limbs, or one vector of digits.
using Word = std::uint64_t;
__extension__ using DoubleWord = unsigned __int128;

/// Only `bigint`, whose operands are public, has longer results. GMP converts those in subquadratic time.
constexpr std::size_t kMaxSecretLimbs = 16384 / kLimbBits;

/// The most digits that a number of `bits` can have. 0.30103 is just above log10(2).
std::size_t max_digits(std::size_t bits, bool hex) {
  return hex ? divide_up<std::size_t>(bits, 4) : bits * 30103 / 100000 + 1;
}

/// Calls `take` with each vector of digits, the most significant first.
template <class Take>
void for_each_vector(std::string_view text, Take take) {
  const std::size_t odd = text.size() % kCount;
  if (odd != 0) take(load_part(text.substr(0, odd), kCount - odd, '0'));
  for (std::size_t i = odd; i < text.size(); i += kCount) take(load<Chars>(text.data() + i));
}

bool convert_hex(std::string_view text, std::span<Limb> limbs) {
  Validity validity;
  Limb* next = limbs.data() + limbs.size();
  for_each_vector(text, [&](Chars chars) { store(next -= 2, __builtin_bswap64(from_hex(chars, validity))); });
  return validity.holds();
}

bool convert_decimal(std::string_view text, std::span<Limb> limbs) {
  constexpr Word kVectorBase = 10'000'000'000'000'000;
  Validity validity;
  std::size_t used = 0;
  for_each_vector(text, [&](Chars chars) {
    Word carry = from_decimal(chars, validity);
    for (std::size_t i = 0; i < used; i += 2) {
      const DoubleWord sum = DoubleWord{load<Word>(&limbs[i])} * kVectorBase + carry;
      store(&limbs[i], static_cast<Word>(sum));
      carry = static_cast<Word>(sum >> 64);
    }
    store(&limbs[used], carry);
    used += 2;
  });
  return validity.holds();
}

std::string_view alphabet(bool hex) { return hex ? kHexDigits : kHexDigits.substr(0, 10); }

std::string fault(std::string_view text) {
  if (text.empty()) return "empty, where an integer is needed";
  if (text.starts_with('-')) return "negative numbers are not allowed";
  std::string_view body = text;
  const bool hex = take_hex_prefix(body);
  if (body.empty()) return "no digits after 0x";
  const std::size_t place = body.find_first_not_of(alphabet(hex)) + (text.size() - body.size());
  std::string where = fmt::format("not an integer at character {}", place + 1);
  if (hex) return where;
  if (contains_only(body, alphabet(true))) {
    return where + "; hex needs 0x before it, and an exponent is not allowed";
  }
  if (contains_only(body, "0123456789.eE+-") && is_digit(body.front())) {
    return where + "; write it in full, without a fraction or an exponent";
  }
  if (contains_any(body, ",;\t _'")) return where + "; write one number, without separators";
  return where + "; write it in decimal, or in hex after 0x";
}

[[noreturn]] void refuse_malformed(std::string_view field, std::string_view text) {
  throw ItemError(ErrorCode::bad_integer, fmt::format("{}: {}", field, fault(text)));
}

[[noreturn]] void refuse_too_long(std::string_view field, int max_bits) {
  throw ItemError(ErrorCode::limit_exceeded,
                  fmt::format("{}: longer than the limit of {} bits", field, max_bits));
}

/// Removes zeros from the digits at `start` and after, until `least` digits are left.
void drop_leading_zeros(SecretBytes& text, std::size_t start, std::size_t least) {
  std::size_t first = start;
  while (text.size() - first > least && text[first] == '0') ++first;
  text.erase(text.begin() + start, text.begin() + first);
}

Limb divide_by_billion(std::span<Limb> limbs) {
  constexpr DoubleLimb kBillion = 1'000'000'000;
  DoubleLimb remainder = 0;
  for (std::size_t i = limbs.size(); i-- > 0;) {
    const DoubleLimb part = remainder << kLimbBits | limbs[i];
    limbs[i] = static_cast<Limb>(part / kBillion);
    remainder = part % kBillion;
  }
  return static_cast<Limb>(remainder);
}

}  // namespace

void parse_integer(std::string_view text, int max_bits, std::string_view field, SecretVector<Limb>& limbs) {
  text = trim(text);
  std::string_view body = text;
  const bool hex = take_hex_prefix(body);
  if (body.empty()) refuse_malformed(field, text);

  const std::size_t most = max_digits(max_bits, hex);
  while (body.size() > most && body.front() == '0') body.remove_prefix(1);
  if (body.size() > most) {
    if (contains_only(body.substr(0, most + 1), alphabet(hex))) refuse_too_long(field, max_bits);
    refuse_malformed(field, text);
  }

  limbs.resize(2 * divide_up(body.size(), kCount));
  if (!(hex ? convert_hex(body, limbs) : convert_decimal(body, limbs))) refuse_malformed(field, text);
  while (!limbs.empty() && limbs.back() == 0) limbs.pop_back();

  const std::size_t whole_limbs = max_bits / kLimbBits;
  if (limbs.size() > whole_limbs + 1 ||
      (limbs.size() > whole_limbs && limbs.back() >> max_bits % kLimbBits != 0)) {
    refuse_too_long(field, max_bits);
  }
}

void append_hex(LimbView limbs, std::size_t width_bytes, SecretBytes& text) {
  const std::size_t words =
      divide_up(std::max({limbs.size_bytes(), width_bytes, sizeof(Word)}), sizeof(Word));
  const std::size_t start = text.size() + 2;
  Byte* out = extend(text, 2 + words * kCount).data();
  *out++ = '0';
  *out++ = 'x';
  const auto limb = [&](std::size_t i) { return Word{i < limbs.size() ? limbs[i] : 0}; };
  for (std::size_t i = words; i-- > 0; out += kCount) {
    store(out, to_hex(__builtin_bswap64(limb(2 * i + 1) << kLimbBits | limb(2 * i))));
  }
  drop_leading_zeros(text, start, std::max<std::size_t>(2 * width_bytes, 1));
}

void append_decimal(LimbView limbs, SecretVector<Limb>& scratch, SecretBytes& text) {
  if (limbs.size() > kMaxSecretLimbs) return append(text, as_bytes(from_limbs(limbs).get_str()));

  constexpr std::size_t kStepDigits = 9;
  constexpr std::size_t kStepBits = 29;  // 2^29 < 10^9, so each division takes off at least this many.
  scratch.assign(limbs.begin(), limbs.end());
  const std::size_t steps = limbs.size() * kLimbBits / kStepBits + 1;
  const std::size_t start = text.size();
  const ByteSpan out = extend(text, steps * kStepDigits);
  for (std::size_t step = steps; step-- > 0;) {
    const std::size_t live = std::min(limbs.size(), (step + 1) * kStepBits / kLimbBits + 1);
    Limb group = divide_by_billion(std::span(scratch).first(live));
    for (std::size_t i = kStepDigits; i-- > 0; group /= 10) out[step * kStepDigits + i] = '0' + group % 10;
  }
  drop_leading_zeros(text, start, 1);
}

}  // namespace gpucrypt
