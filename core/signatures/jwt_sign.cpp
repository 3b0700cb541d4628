// jwt-sign: compact JSON Web Tokens (RFC 7515, 7518, 7519, 8037 and 8812).
#include <fmt/format.h>

#include "core/signatures/commands.hpp"
#include "core/signatures/jose.hpp"
#include "core/signatures/routing_note.hpp"
#include "core/signatures/scheme.hpp"
#include "core/signatures/signature_fields.hpp"
#include "core/support/log.hpp"
#include "core/text/encoding.hpp"
#include "core/text/escaping.hpp"
#include "core/text/json_text.hpp"

namespace gpucrypt {
namespace {

constexpr Field kClaimsField{0, "claims", Type::object, Field::Role::needed};
constexpr ResultField kTokenResult{"token", Type::text};

/// The key decides whatever is absent.
struct JwtOptions {
  std::optional<std::string> algorithm;
  std::optional<std::string> key_id;
  bool check;
};

const JoseAlgorithm& algorithm_for(const Key& key, const JwtOptions& options) {
  const std::string wanted = options.algorithm.value_or(key.jwk_algorithm);
  if (const JoseAlgorithm* algorithm = find_jose_algorithm(key, wanted)) return *algorithm;
  if (wanted.empty()) key.refuse("an RSA, P-256, P-384, P-521, secp256k1 or Ed25519 key");
  key.refuse(options.algorithm ? "one for " + wanted
                               : "--alg, since the JWK's \"alg\" does not sign with it");
}

void warn_of_misfit(const Key& key, const JoseAlgorithm& algorithm) {
  constexpr int kLeastRsaBits = 2048;
  if (key.is_rsa() && bit_length(key.rsa_public().n) < kLeastRsaBits) {
    logger().warn("{}: {} needs a key of {} bits or more (RFC 7518), so verifiers may refuse these tokens",
                  key.source, algorithm.name, kLeastRsaBits);
  }
  if (!key.jwk_algorithm.empty() && key.jwk_algorithm != algorithm.name) {
    logger().warn(R"({}: its "alg" is {}, but --alg says {})", key.source, key.jwk_algorithm, algorithm.name);
  }
}

/// The encoded header and the dot after it.
SecretBytes token_start(const JoseAlgorithm& algorithm, std::string_view key_id) {
  Buffer header;
  header.append(fmt::format(R"({{"alg":"{}","typ":"JWT")", algorithm.name));
  if (!key_id.empty()) {
    header.append(R"(,"kid":)");
    append_json_string(key_id, header);
  }
  header.push_back('}');
  SecretBytes start;
  encode(Encoding::base64url, header.view(), start);
  start.push_back('.');
  return start;
}

class JwtSign final : public Operation {
 public:
  JwtSign(KeyRing keys, const JwtOptions& options) : keys_(std::move(keys)) {
    const bool several = keys_.keys().size() > 1;
    if (several && options.key_id)
      throw JobError("--kid needs a single key; with several, each token names its own");
    for (const Key& key : keys_.keys()) {
      const JoseAlgorithm& algorithm = algorithm_for(key, options);
      warn_of_misfit(key, algorithm);
      signers_.push_back(make_signer(
          key, {.hash = algorithm.hash, .pss = algorithm.pss, .raw = true, .check = options.check}));
      forms_.push_back(
          {algorithm.hash, token_start(algorithm, options.key_id.value_or(several ? key.name : key.jwk_id))});
    }
  }

  std::vector<ResultField> results() const override { return {kTokenResult}; }
  Secrecy secrecy() const override { return Secrecy::private_key; }
  bool has_secret_results() const override { return true; }  // Whoever holds a token can use it.
  std::vector<const Problem*> problems() const override { return typical_problems(signers_); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<JwtCodec>(*this); }

  std::string identity() const override {
    std::string identity = keys_.identity();
    for (const TokenForm& form : forms_) identity += as_text(form.start);
    return identity;
  }

 private:
  struct TokenForm {
    Hash hash;
    SecretBytes start;
  };

  class JwtCodec final : public Codec {
   public:
    explicit JwtCodec(const JwtSign& job) : job_(job) {}

    void pack(const Item& item, Packer& packer) override {
      const std::size_t key = key_index(job_.keys_, item);
      const TokenForm& form = job_.forms_[key];
      token_.clear();
      append(token_, form.start);
      claims_.clear();
      compact_json(item.text(kClaimsField), claims_);
      encode(Encoding::base64url, claims_.view(), token_);
      RoutingNote{key, token_}.add_to(packer);
      job_.signers_[key]->pack({Subject::Kind::message, token_, form.hash}, packer);
    }

    void finish(const Outcome& whole, Answers& answers) override {
      Outcome outcome = whole;
      const auto [key, signed_text] = RoutingNote::take_from(outcome);
      signature_.clear();
      job_.signers_[key]->finish(outcome, signature_);
      token_.clear();
      append(token_, signed_text);
      token_.push_back('.');
      encode(Encoding::base64url, signature_.view(), token_);
      answers.set(0, token_);
    }

   private:
    const JwtSign& job_;
    Buffer claims_;
    Buffer signature_;
    SecretBytes token_;
  };

  KeyRing keys_;
  std::vector<std::unique_ptr<Signer>> signers_;
  std::vector<TokenForm> forms_;
};

std::vector<std::string_view> jwt_algorithms() {
  std::vector<std::string_view> names;
  for (const JoseAlgorithm& algorithm : kJoseAlgorithms) names.push_back(algorithm.name);
  return names;
}

std::unique_ptr<Operation> make_jwt_sign(const Arguments& arguments) {
  const JwtOptions options{arguments.text_if_given("alg"), arguments.text_if_given("kid"),
                           !arguments.has("no-check")};
  const auto suits = [&](const Key& key) {
    return find_jose_algorithm(key, options.algorithm.value_or(key.jwk_algorithm)) != nullptr;
  };
  return std::make_unique<JwtSign>(arguments.keys().for_purpose(KeyPurpose::sign, suits), options);
}

}  // namespace

BatchCommand jwt_sign_command() {
  return {.name = "jwt-sign",
          .summary = "Make signed JSON Web Tokens",
          .details = "claims is a JSON object.",
          .example = R"(echo '{"claims":{"sub":"ada"}}' | gpucrypt jwt-sign --key key.pem --raw)",
          .schema = {{kClaimsField, kKeyField}},
          .results = {kTokenResult},
          .options = joined(
              {key_options(),
               {{.name = "alg",
                 .kind = Option::Kind::value,
                 .help = "The algorithm (default: from the key)",
                 .choices = jwt_algorithms()},
                {.name = "kid",
                 .kind = Option::Kind::value,
                 .help = "The header's key id (default: a JWK's kid; with several keys, the key's name)",
                 .placeholder = "ID"},
                no_check_option()}}),
          .unheeded = {"header", "headers"},
          .make_operation = make_jwt_sign};
}

}  // namespace gpucrypt
