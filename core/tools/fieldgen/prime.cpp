#include "core/tools/fieldgen/prime.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt::fieldgen {
namespace {

constexpr int kLeastBits = 32;
constexpr int kMostBits = 1024;

[[noreturn]] void refuse_size(std::string_view text) {
  throw JobError(
      fmt::format("'{}' is out of range: the prime must have {} to {} bits", text, kLeastBits, kMostBits));
}

std::optional<Integer> parse_number(std::string_view text) {
  text = trim(text);
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  const std::string digits(text.substr(hex ? 2 : 0));
  Integer value;
  if (digits.find(' ') != std::string::npos || value.set_str(digits, hex ? 16 : 10) != 0) return std::nullopt;
  return value;
}

/// A number, 2^N or 2**N, out of the expression `whole`.
Integer parse_summand(std::string_view text, std::string_view whole) {
  const std::size_t sign = std::min(text.find('^'), text.find("**"));
  if (sign == std::string_view::npos) {
    if (const auto number = parse_number(text)) return *number;
  } else if (trim(text.substr(0, sign)) == "2") {
    if (const auto exponent = parse_number(text.substr(sign + (text[sign] == '^' ? 1 : 2)))) {
      if (*exponent > kMostBits) refuse_size(whole);
      return power_of_two(static_cast<int>(exponent->get_si()));
    }
  }
  throw JobError(fmt::format("cannot read '{}' as a prime; write it like 2^255-19", whole));
}

Integer parse_sum(std::string_view text) {
  Integer sum;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("+-", start), text.size());
    const int sign = start > 0 && text[start - 1] == '-' ? -1 : 1;
    sum += sign * parse_summand(text.substr(start, end - start), text);
    start = end + 1;
  }
  return sum;
}

}  // namespace

Prime parse_prime(std::string_view text) {
  const Integer p = parse_sum(text);
  const int m = bit_length(p);
  if (p < 0 || m < kLeastBits || m > kMostBits) refuse_size(text);

  const Integer k = power_of_two(m) - p;
  const int most_k_bits = std::min(kLimbBits, m / 2);
  if (bit_length(k) > most_k_bits) {
    throw JobError(
        fmt::format("'{}' is not of the form 2^m-k with a small k: its k has {} bits, and at most "
                    "{} are allowed",
                    text, bit_length(k), most_k_bits));
  }
  if (!is_prime(p)) {
    throw JobError(fmt::format("'{}' is composite, not prime", text));
  }
  return {m, static_cast<std::uint32_t>(k.get_ui())};
}

}  // namespace gpucrypt::fieldgen
