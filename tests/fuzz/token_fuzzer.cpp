// A token has one spelling, and its header and claims mean what nlohmann-json takes them to mean.
#include <nlohmann/json.hpp>

#include "core/families/tokens/claims.hpp"
#include "core/families/tokens/header.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

using Json = nlohmann::json;

constexpr double kMoment = 1000;

void check_spelling(std::string_view part) {
  Buffer bytes;
  if (!decode_part(part, bytes)) return;
  SecretBytes again;
  encode(Encoding::base64url, bytes.view(), again);
  require(as_text(again) == part, "bytes have one spelling");
}

ErrorCode expected_verdict(const Json& claims) {
  const Json expiry = claims.value("exp", Json(kMoment + 1));
  const Json start = claims.value("nbf", Json(kMoment));
  if (!expiry.is_number() || !start.is_number()) return ErrorCode::malformed;
  if (expiry.get<double>() <= kMoment) return ErrorCode::expired;
  if (start.get<double>() > kMoment) return ErrorCode::not_yet_valid;
  if (claims.value("iss", Json()) != "i") return ErrorCode::issuer;
  const Json named = claims.value("aud", Json());
  const bool listed = named.is_array() && std::ranges::all_of(named, &Json::is_string) &&
                      std::count(named.begin(), named.end(), "a") != 0;
  return named == "a" || listed ? ErrorCode::none : ErrorCode::audience;
}

void check_amending(std::string_view object) {
  static TokenObject reader;
  HeaderDraft draft("ES256", "k");
  try {
    draft.amend(object, "header", reader);
  } catch (const ItemError&) {
    return;
  }
  const SecretBytes encoded = draft.encoded();
  require(reader.decode(as_text(encoded).substr(0, encoded.size() - 1)), "an amended header can be read");
  require(reader.string_of(reader.find("alg")) == "ES256", "no header changes alg");
}

void check_object(TokenObject& ours) {
  static const ClaimRules rules{ClaimRules::Moment::given, kMoment, 0, {"i"}, {"a"}};
  const ErrorCode verdict = rules.judge(ours);
  const HeaderFacts facts = read_header(ours);
  require(verdict != ErrorCode::malformed || !find_bad_date(ours).empty(), "a malformed date is named");
  check_amending(ours.text());

  // nlohmann-json refuses huge numbers and lone surrogates, and takes tiny numbers for zero.
  const Json theirs = Json::parse(ours.text(), nullptr, false);
  if (theirs.is_discarded()) return;
  require(theirs.size() == ours.members().size(), "no member hides another");
  require(verdict == expected_verdict(theirs) || theirs.value("exp", Json()) == 0 ||
              theirs.value("nbf", Json()) == 0,
          "the verdicts agree");
  const Json key_id = theirs.value("kid", Json(""));
  const bool sound =
      theirs.value("alg", Json()).is_string() && key_id.is_string() && !theirs.contains("crit");
  require(facts.fault.empty() == sound, "both take the header, or neither");
  if (sound)
    require(theirs.at("alg") == std::string(facts.algorithm) && key_id == std::string(facts.key_id),
            "the headers agree");
}

}  // namespace

// The input is also tried as bare JSON, which mutations of base64 would seldom keep whole.
void fuzz(std::string_view input) {
  static TokenObject object;
  if (object.parse(input)) check_object(object);
  const std::optional<TokenParts> parts = split_token(input);
  if (!parts) return;
  for (const std::string_view part : {parts->header, parts->payload, parts->signature}) {
    check_spelling(part);
    if (object.decode(part)) check_object(object);
  }
}

}  // namespace gpucrypt
