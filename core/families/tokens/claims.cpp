#include "core/families/tokens/claims.hpp"

#include <charconv>
#include <chrono>
#include <limits>

#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/value_scanner.hpp"

namespace gpucrypt {
namespace {

constexpr double kNever = std::numeric_limits<double>::infinity();

/// Seconds since 1970, which may have a fraction. Empty unless `written` is a number that a double holds.
std::optional<double> numeric_date(std::string_view written) {
  double seconds = 0;
  const std::errc error = std::from_chars(written.data(), written.data() + written.size(), seconds).ec;
  return error == std::errc() ? std::optional(seconds) : std::nullopt;
}

std::optional<double> date_or(double if_absent, std::string_view written) {
  return written.empty() ? if_absent : numeric_date(written);
}

std::optional<double> moment_for(const ClaimRules& rules, const TokenObject& claims) {
  return rules.moment == ClaimRules::Moment::issued ? numeric_date(claims.find("iat")) : rules.seconds;
}

bool is_one_of(std::span<const std::string> wanted, std::string_view written, TokenObject& claims) {
  const std::optional<std::string_view> text = claims.string_of(written);
  return text && std::ranges::count(wanted, *text) != 0;
}

/// `aud` is a string, or an array of nothing but strings.
bool fits_audience(std::span<const std::string> wanted, TokenObject& claims) {
  const std::string_view written = claims.find("aud");
  if (wanted.empty()) return written.empty();
  if (!written.starts_with('[')) return is_one_of(wanted, written, claims);
  bool named = false;
  for (std::string_view rest = written; rest != "]";) {
    rest = trim_start(rest.substr(1));  // the bracket, or a comma
    if (!rest.starts_with('"')) return false;
    const std::string_view element = rest.substr(0, ValueScanner().scan(rest));
    named |= is_one_of(wanted, element, claims);
    rest = trim_start(rest.substr(element.size()));
  }
  return named;
}

}  // namespace

ClaimRules ClaimRules::from_now() const {
  ClaimRules rules = *this;
  if (moment != Moment::now) return rules;
  rules.moment = Moment::given;
  rules.seconds = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
  return rules;
}

ErrorCode ClaimRules::judge(TokenObject& claims) const {
  if (moment == Moment::now) throw std::logic_error("the clock has not been read");
  const std::optional<double> expiry = date_or(kNever, claims.find("exp"));
  const std::optional<double> start = date_or(-kNever, claims.find("nbf"));
  const std::optional<double> at = moment_for(*this, claims);
  if (!expiry || !start || !at) return ErrorCode::malformed;
  if (*at >= *expiry + leeway) return ErrorCode::expired;
  if (*at < *start - leeway) return ErrorCode::not_yet_valid;
  if (!issuers.empty() && !is_one_of(issuers, claims.find("iss"), claims)) return ErrorCode::issuer;
  if (!any_audience && !fits_audience(audiences, claims)) return ErrorCode::audience;
  return ErrorCode::none;
}

Flaw ClaimRules::why_malformed(const TokenObject& claims) {
  const std::string_view name = find_bad_date(claims);
  return name.empty() ? Flaw{"it", "has no iat to be checked at"} : Flaw{name, "is not a number of seconds"};
}

std::string_view find_bad_date(const TokenObject& claims) {
  for (const std::string_view name : {"exp", "nbf", "iat"}) {
    if (!date_or(0, claims.find(name))) return name;
  }
  return {};
}

}  // namespace gpucrypt
