// jwt-sign: compact JSON Web Tokens (RFC 7515, 7518, 7519, 8037 and 8812).
#include <fmt/format.h>

#include "core/families/signatures/fields.hpp"
#include "core/families/signatures/routing_note.hpp"
#include "core/families/tokens/claims.hpp"
#include "core/families/tokens/commands.hpp"
#include "core/families/tokens/trusted_keys.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

constexpr Field kClaimsField{0, "claims", Type::object, Field::Role::needed};
constexpr Field kHeaderField{.slot = 1, .name = "header", .type = Type::object, .may_be_blank = true};
constexpr ResultField kTokenResult{"token", Type::text};

/// The key decides whatever is absent.
struct JwtOptions {
  std::optional<std::string> algorithm;
  std::optional<std::string> key_id;
  std::optional<std::string> header;
  bool check;
};

/// Null if the key, its JWK and --alg do not agree on one.
const JoseAlgorithm* find_algorithm(const Key& key, const JwtOptions& options) {
  const std::string wanted = options.algorithm.value_or(key.jwk_algorithm);
  return key.jwk_algorithm.empty() || key.jwk_algorithm == wanted ? find_jose_algorithm(key, wanted)
                                                                  : nullptr;
}

const JoseAlgorithm& algorithm_for(const Key& key, const JwtOptions& options) {
  if (const JoseAlgorithm* algorithm = find_algorithm(key, options)) return *algorithm;
  const std::string wanted = options.algorithm ? "one for " + *options.algorithm : "one that signs tokens";
  if (!key.jwk_algorithm.empty())
    key.refuse(fmt::format(R"({}, but its "alg" is "{:.80}")", wanted, printable(key.jwk_algorithm)));
  key.refuse(options.algorithm ? wanted : "an RSA, P-256, P-384, P-521, secp256k1 or Ed25519 key");
}

HeaderDraft job_header(const JoseAlgorithm& algorithm, std::string_view key_id, const JwtOptions& options) {
  HeaderDraft header(algorithm.name, key_id);
  if (!options.header) return header;
  try {
    TokenObject reader;
    header.amend(JsonMembers().require_object(*options.header, "--header"), "--header", reader);
  } catch (const ItemError& error) {
    throw JobError(error.what());
  }
  return header;
}

class JwtSign final : public Operation {
 public:
  JwtSign(KeyRing keys, const JwtOptions& options) : keys_(std::move(keys)) {
    const bool several = keys_.keys().size() > 1;
    if (several && options.key_id)
      throw JobError("--kid needs a single key; with several, each token names its own");
    for (const Key& key : keys_.keys()) {
      const JoseAlgorithm& algorithm = algorithm_for(key, options);
      signers_.push_back(make_signer(
          key, {.hash = algorithm.hash, .pss = algorithm.pss, .raw = true, .check = options.check}));
      const HeaderDraft header = job_header(
          algorithm, options.key_id.value_or(several && key.jwk_id.empty() ? key.name : key.jwk_id), options);
      forms_.push_back({algorithm.hash, header, header.encoded()});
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
    HeaderDraft header;
    SecretBytes start;  ///< That header, encoded.
  };

  class JwtCodec final : public Codec {
   public:
    explicit JwtCodec(const JwtSign& job) : job_(job) {}

    void pack(const Item& item, Packer& packer) override {
      const std::size_t key = key_index(job_.keys_, item);
      const TokenForm& form = job_.forms_[key];
      token_.clear();
      append(token_, item.has(kHeaderField) ? start_with(item.text(kHeaderField), form) : form.start);
      encode(Encoding::base64url, as_bytes(sound_claims(item)), token_);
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
    std::string_view sound_claims(const Item& item) {
      if (!reader_.parse_compacted(item.text(kClaimsField)))
        throw ItemError(ErrorCode::bad_record, fmt::format("claims: {}", reader_.fault()));
      if (const std::string_view name = find_bad_date(reader_); !name.empty())
        throw ItemError(ErrorCode::bad_record,
                        fmt::format("claims: {} must be a number of seconds since 1970", name));
      return reader_.text();
    }

    /// Items in a row mostly have the same header.
    const SecretBytes& start_with(std::string_view own_header, const TokenForm& form) {
      if (last_.form != &form || last_.own_header != own_header) {
        HeaderDraft header = form.header;
        header.amend(own_header, kHeaderField.name, reader_);
        last_ = {&form, std::string(own_header), header.encoded()};
      }
      return last_.start;
    }

    struct Amended {
      const TokenForm* form = nullptr;
      std::string own_header;
      SecretBytes start;
    };

    const JwtSign& job_;
    TokenObject reader_;
    Amended last_;
    Buffer signature_;
    SecretBytes token_;
  };

  KeyRing keys_;
  std::vector<std::unique_ptr<Signer>> signers_;
  std::vector<TokenForm> forms_;
};

std::unique_ptr<Operation> make_jwt_sign(const Arguments& arguments) {
  const JwtOptions options{arguments.text_if_given("alg"), arguments.text_if_given("kid"),
                           arguments.text_if_given("header"), !arguments.has("no-check")};
  const auto suits = [&](const Key& key) {
    return find_algorithm(key, options) != nullptr && !is_too_weak(key, arguments);
  };
  KeyRing keys = arguments.keys().for_purpose(KeyPurpose::sign, suits);
  for (const Key& key : keys.keys()) refuse_weak_key(key, arguments);
  return std::make_unique<JwtSign>(std::move(keys), options);
}

}  // namespace

BatchCommand jwt_sign_command() {
  return {.name = "jwt-sign",
          .summary = "Make signed JSON Web Tokens",
          .details =
              "claims and header are JSON objects. A header adds to alg, typ and kid, and cannot change alg.",
          .example = R"(echo '{"claims":{"sub":"ada"}}' | gpucrypt jwt-sign --key key.pem --raw)",
          .schema = {{kClaimsField, kHeaderField, kKeyField}},
          .results = {kTokenResult},
          .options = joined(
              {key_options(),
               {{.name = "alg",
                 .kind = Option::Kind::value,
                 .help = "The algorithm (default: from the key)",
                 .choices = jose_algorithm_names()},
                {.name = "kid",
                 .kind = Option::Kind::value,
                 .help = "The header's key id (default: a JWK's kid; with several keys, the key's name)",
                 .placeholder = "ID"},
                {.name = "header",
                 .kind = Option::Kind::object,
                 .help = "More members for every header; a record's own come after them",
                 .placeholder = "JSON"},
                no_check_option(),
                weak_keys_option()}}),
          .make_operation = make_jwt_sign};
}

}  // namespace gpucrypt
