#include "core/plumbing/text/integer_text.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/integer.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/digit_vectors.hpp"
#include "core/plumbing/text/encoding.hpp"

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
  const auto word = [&](Chars chars) { return __builtin_bswap64(from_hex(chars, validity)); };
  if (const std::size_t odd = text.size() % kCount; odd != 0 && text.size() > kCount) {
    store(next -= 2, word(load<Chars>(text.data())) >> 4 * (kCount - odd));
    text.remove_prefix(odd);
  }
  for_each_vector(text, [&](Chars chars) { store(next -= 2, word(chars)); });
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

/// `body` is `text` without a sign that is allowed.
std::string fault(std::string_view text, std::string_view body) {
  if (text.empty()) return "empty, where an integer is needed";
  if (body.empty()) return "no digits after the sign";
  if (body == text && text.starts_with('-')) return "negative numbers are not allowed";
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

/// Without those leading zeros that would make it too long.
std::string_view digits_of(std::string_view body, std::size_t most) {
  while (body.size() > most && body.front() == '0') body.remove_prefix(1);
  return body;
}

ItemError error_for(std::string_view text, std::string_view body, int max_bits, std::string_view field) {
  std::string_view number = body;
  const bool hex = take_hex_prefix(number);
  const std::size_t most = max_digits(max_bits, hex);
  if (!number.empty() && contains_only(digits_of(number, most).substr(0, most + 1), alphabet(hex)))
    return too_long(field, max_bits);
  return {ErrorCode::bad_integer, fmt::format("{}: {}", field, fault(text, body))};
}

/// Removes zeros from the digits at `start` and after, but for the last.
void drop_leading_zeros(Buffer& text, std::size_t start) {
  const std::string_view all = as_text(text.view()).substr(start);
  const std::size_t zeros = std::min(all.find_first_not_of('0'), all.size() - 1);
  if (zeros != 0)
    text.end_at(std::copy(text.data() + start + zeros, text.data() + text.size(), text.data() + start));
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

std::optional<LimbView> try_parse_integer(std::string_view text, int max_bits, Arena& arena) {
  const bool hex = take_hex_prefix(text);
  const std::size_t most = max_digits(max_bits, hex);
  text = digits_of(text, most);
  if (text.empty() || text.size() > most) return std::nullopt;

  const std::size_t bytes = divide_up(text.size(), kCount) * sizeof(Word);
  const std::span<Limb> room = as_limbs(ByteSpan(arena.take(bytes), bytes));
  if (!(hex ? convert_hex(text, room) : convert_decimal(text, room))) return std::nullopt;
  const LimbView limbs = without_leading_zeros(room);
  const std::size_t whole_limbs = max_bits / kLimbBits;
  const bool fits = limbs.size() <= whole_limbs ||
                    (limbs.size() == whole_limbs + 1 && limbs.back() >> max_bits % kLimbBits == 0);
  return fits ? std::optional(limbs) : std::nullopt;
}

LimbView parse_integer(std::string_view text, int max_bits, std::string_view field, Arena& arena) {
  text = trim(text);
  if (const std::optional<LimbView> limbs = try_parse_integer(text, max_bits, arena)) return *limbs;
  throw error_for(text, text, max_bits, field);
}

SignedInteger parse_signed_integer(std::string_view text, int max_bits, std::string_view field,
                                   Arena& arena) {
  text = trim(text);
  const bool negative = text.starts_with('-');
  const std::string_view body = text.substr(negative ? 1 : 0);
  if (const std::optional<LimbView> limbs = try_parse_integer(body, max_bits, arena))
    return {*limbs, negative};
  throw error_for(text, body, max_bits, field);
}

Integer parse_integer(std::string_view text, int max_bits, std::string_view field) {
  Arena arena;
  return from_limbs(parse_integer(text, max_bits, field, arena));
}

bool may_be_bare_hex(std::string_view text, bool bytes_are_hex) {
  const std::size_t size = text.size();
  const bool is_usual =
      size >= 32 && (size % 32 == 0 || size == 40 || size == 48 || size == 56 || size == 132);
  if ((!is_usual && !bytes_are_hex) || size < 2 || take_hex_prefix(text)) return false;
  // The hex of a key or a digest has at most 132 digits, and most decimal numbers of 160 bits have 48.
  const bool fits_a_key = is_usual && size <= 132 && size != 48;
  return ((fits_a_key && bytes_are_hex) || text.front() == '0') && std::ranges::all_of(text, is_digit);
}

void refuse_possible_bare_hex(std::string_view text, bool bytes_are_hex, std::string_view field) {
  if (!may_be_bare_hex(text, bytes_are_hex)) return;
  throw ItemError(ErrorCode::bad_integer,
                  fmt::format("{}: these digits may be hex or decimal; put 0x before hex, and write decimal "
                              "without leading zeros, in JSON without quotes",
                              field));
}

void append_hex(ByteView big_endian, bool padded, Buffer& text) {
  Byte* const out = text.room(2 + room_to_encode(big_endian.size()));
  const std::size_t start = text.size() + 2;
  out[0] = out[2] = '0';
  out[1] = 'x';
  text.end_at(big_endian.empty() ? out + 3 : encode(Encoding::hex, big_endian, out + 2));
  if (!padded) drop_leading_zeros(text, start);
}

void append_decimal(ByteView big_endian, SecretVector<Limb>& scratch, Buffer& text) {
  const std::size_t count = divide_up(big_endian.size(), sizeof(Limb));
  if (count > kMaxSecretLimbs) return text.append(from_octets(big_endian).get_str());

  constexpr std::size_t kStepDigits = 9;
  constexpr std::size_t kStepBits = 29;  // 2^29 < 10^9, so each division takes off at least this many.
  scratch.assign(count, 0);
  copy_reversed(big_endian, reinterpret_cast<Byte*>(scratch.data()));
  const std::size_t steps = count * kLimbBits / kStepBits + 1;
  const std::size_t start = text.size();
  const ByteSpan out = text.extend(steps * kStepDigits);
  for (std::size_t step = steps; step-- > 0;) {
    const std::size_t live = std::min(count, (step + 1) * kStepBits / kLimbBits + 1);
    Limb group = divide_by_billion(std::span(scratch).first(live));
    for (std::size_t i = kStepDigits; i-- > 0; group /= 10) out[step * kStepDigits + i] = '0' + group % 10;
  }
  drop_leading_zeros(text, start);
}

}  // namespace gpucrypt
