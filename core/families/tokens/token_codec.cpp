#include "core/families/tokens/token_codec.hpp"

#include <fmt/format.h>

#include <map>

#include "core/families/signatures/routing_note.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_text.hpp"

namespace gpucrypt {
namespace {

std::string_view explain_refusal(ErrorCode reason) {
  switch (reason) {
    case ErrorCode::algorithm: return "its alg is not allowed, or does not fit the key";
    case ErrorCode::unknown_key: return "no key has its kid or thumbprint, or several keys fit it";
    case ErrorCode::signature: return "its signature is not that of the key";
    case ErrorCode::expired: return "its exp has passed";
    case ErrorCode::not_yet_valid: return "its nbf has not come";
    case ErrorCode::issuer: return "its iss is not the issuer";
    default: return "its aud does not name the audience";
  }
}

/// Remembers the choice of key for each header, since the tokens of a job have few different ones.
class HeaderCache {
 public:
  explicit HeaderCache(const TrustedKeys& keys) : keys_(keys) {}

  TrustedKeys::Choice choose(std::string_view part) {
    if (const auto known = choices_.find(part); known != choices_.end()) return known->second;
    const TrustedKeys::Choice choice =
        keys_.choose(header_.decode(part) ? read_header(header_) : HeaderFacts{.fault = header_.fault()});
    if (choices_.size() == kMostHeaders) choices_.clear();
    if (part.size() <= kLongestHeader) choices_.emplace(part, choice);
    return choice;
  }

 private:
  static constexpr std::size_t kMostHeaders = 256;
  static constexpr std::size_t kLongestHeader = 8192;

  const TrustedKeys& keys_;
  TokenObject header_;
  std::map<std::string, TrustedKeys::Choice, std::less<>> choices_;
};

/// An item's note starts with a byte for what is wrong apart from the signature. If that ranks before
/// `signature`, any detail follows, and otherwise a RoutingNote with the claims.
class TokenCodec final : public Codec {
 public:
  TokenCodec(const TrustedKeys& keys, const std::optional<ClaimRules>& rules, const Reply& reply)
      : keys_(keys), rules_(rules), reply_(reply), headers_(keys) {}

  void pack(const Item& item, Packer& packer) override {
    const auto note = [&](ErrorCode fault, const Flaw& flaw = {}) {
      packer.add_note(std::array{static_cast<Byte>(fault)});
      if (!flaw.part.empty()) packer.add_note(as_bytes(fmt::format("{} {}", flaw.part, flaw.fault)));
    };
    const auto malformed = [&](const Flaw& flaw) { note(ErrorCode::malformed, flaw); };
    const std::string_view token = item.text(kTokenField);
    const std::optional<TokenParts> parts = split_token(token);
    if (!parts) return malformed(why_not_split(token));
    const auto [refusal, use, flaw] = headers_.choose(parts->header);
    if (refusal == ErrorCode::malformed) return malformed(flaw);
    if (!(rules_ ? claims_.decode(parts->payload) : decode_part(parts->payload, scratch_)))
      return malformed({"its payload", rules_ ? claims_.fault() : why_not_decoded(parts->payload)});
    if (!decode_part(parts->signature, signature_))
      return malformed({"its signature", why_not_decoded(parts->signature)});
    const ErrorCode fault = rules_ ? rules_->judge(claims_) : ErrorCode::none;
    if (fault == ErrorCode::malformed) return malformed(ClaimRules::why_malformed(claims_));
    if (refusal != ErrorCode::none) return note(refusal, flaw);

    note(fault);
    RoutingNote{use, as_bytes(fault == ErrorCode::none ? claims_on_one_line() : "")}.add_to(packer);
    const Subject subject{Subject::Kind::message, as_bytes(parts->signed_text()), keys_[use].algorithm.hash};
    keys_[use].verifier->pack(subject, signature_.view(), {}, packer);
  }

  void finish(const Outcome& whole, Answers& answers) override {
    const auto fault = static_cast<ErrorCode>(whole.note[0]);
    Outcome outcome = whole;
    outcome.note = whole.note.subspan(1);
    if (fault == ErrorCode::malformed || fault == ErrorCode::algorithm || fault == ErrorCode::unknown_key)
      return refuse(fault, as_text(outcome.note), answers);
    const auto [use, claims] = RoutingNote::take_from(outcome);
    if (!keys_[use].verifier->is_valid(outcome)) return refuse(ErrorCode::signature, {}, answers);
    if (fault == ErrorCode::none) return accept(claims, answers);
    const bool is_unasked = fault == ErrorCode::audience && rules_->audiences.empty();
    refuse(fault, is_unasked ? "it has an aud; give --audience, or --any-audience" : "", answers);
  }

 private:
  std::string_view claims_on_one_line() {
    if (!rules_) return "{}";
    if (!contains(claims_.text(), "\n") && !contains(claims_.text(), "\r")) return claims_.text();
    scratch_.clear();
    compact_json(claims_.text(), scratch_);
    return as_text(scratch_.view());
  }

  void accept(ByteView claims, Answers& answers) const {
    if (reply_.valid) answers.set_byte(*reply_.valid, 1);
    if (reply_.claims) answers.set(*reply_.claims, claims);
  }

  void refuse(ErrorCode reason, std::string_view detail, Answers& answers) const {
    if (!reply_.valid)
      throw ItemError(reason, fmt::format("token: {}", detail.empty() ? explain_refusal(reason) : detail));
    answers.set_byte(*reply_.valid, 0);
    answers.count_as_failed();
    if (reply_.reason) answers.set(*reply_.reason, as_bytes(name_of(reason)));
    if (reply_.detail && !detail.empty()) answers.set(*reply_.detail, as_bytes(detail));
  }

  const TrustedKeys& keys_;
  const std::optional<ClaimRules>& rules_;
  Reply reply_;
  HeaderCache headers_;
  TokenObject claims_;
  Buffer signature_;
  Buffer scratch_;
};

}  // namespace

std::unique_ptr<Codec> make_token_codec(const TrustedKeys& keys, const std::optional<ClaimRules>& rules,
                                        const Reply& reply) {
  return std::make_unique<TokenCodec>(keys, rules, reply);
}

}  // namespace gpucrypt
