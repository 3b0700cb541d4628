// sign, verify and jwt-sign.
#include <algorithm>

#include "cli/key_options.hpp"
#include "core/signatures/jwt_sign.hpp"
#include "core/signatures/sign.hpp"
#include "core/signatures/verify.hpp"
#include "core/text/characters.hpp"

namespace gpucrypt::cli {
namespace {

Option no_check_option() {
  return {
      .name = "no-check",
      .kind = Kind::flag,
      .help = "When signing with ECDSA or Ed25519, do not derive the nonce twice and verify the signature"};
}

std::vector<Option> signature_options(std::string_view salt_choices, std::string_view salt_fallback) {
  return joined(
      {key_options(),
       {{.name = "hash",
         .kind = Kind::value,
         .help = "For RSA and ECDSA: sha1, sha224, sha256, sha384 or sha512",
         .placeholder = "HASH",
         .fallback = "sha256"},
        {.name = "padding",
         .kind = Kind::value,
         .help = "RSA's padding",
         .choices = {"pkcs1", "pss"},
         .fallback = "pkcs1"},
        {.name = "salt-length",
         .kind = Kind::value,
         .help = "The bytes of PSS's salt",
         .placeholder = salt_choices,
         .fallback = salt_fallback},
        {.name = "signature-format",
         .kind = Kind::value,
         .help = "ECDSA's r and s as DER, or side by side at full width",
         .choices = {"der", "raw"},
         .fallback = "der"},
        {.name = "detached", .kind = Kind::flag, .help = "Each file's signature is in FILE.sig, in binary"},
        no_check_option()}});
}

SaltLength read_salt_length(const Arguments& arguments) {
  using Rule = SaltLength::Rule;
  const std::string text = arguments.text("salt-length");
  if (text == "digest") return {Rule::digest};
  if (text == "max") return {Rule::max};
  if (text == "auto") return {Rule::any};
  if (!contains_only(text, "-0123456789")) {
    throw JobError("--salt-length takes a number of bytes, digest, max or, for verify, auto; not '" + text +
                   "'");
  }
  return {Rule::exact,
          static_cast<std::size_t>(arguments.number("salt-length", 0, kMaxRsaBits / 8).value_or(0))};
}

SignatureOptions read_options(const Arguments& arguments) {
  const bool pss = arguments.text("padding") == "pss";
  return {.scheme = {.hash = parse_hash(arguments.text("hash")),
                     .pss = arguments.has("padding") ? std::optional(pss) : std::nullopt,
                     .salt = read_salt_length(arguments),
                     .raw = arguments.text("signature-format") == "raw",
                     .check = !arguments.has("no-check"),
                     .low_s = arguments.has("low-s")},
          .detached = arguments.has("detached"),
          .hash_is_named = arguments.has("hash")};
}

/// An option that none of the job's keys would heed is a mistake, whose signatures others would reject.
void refuse_idle_options(const Arguments& arguments, const std::vector<Scheme>& schemes, bool has_pss_key) {
  const auto none_is = [&](Scheme scheme) { return std::ranges::count(schemes, scheme) == 0; };
  const bool pss = arguments.text("padding") == "pss";
  if (pss && none_is(Scheme::rsa)) throw JobError("--padding pss goes with an RSA key");
  if (arguments.has("salt-length") && !pss && !has_pss_key)
    throw JobError("--salt-length goes with --padding pss");
  if (arguments.has("low-s") && none_is(Scheme::ecdsa)) throw JobError("--low-s goes with an ECDSA key");
  if (!none_is(Scheme::rsa) || !none_is(Scheme::ecdsa)) return;
  if (arguments.has("hash")) throw JobError("Ed25519 has its own hash; leave out --hash");
  if (arguments.text("input-format") == "checksums") {
    throw JobError("Ed25519 signs files and not their checksums; list them with --input-format files");
  }
}

KeyRing load_signature_keys(const Arguments& arguments) {
  KeyRing keys = load_keys(arguments);
  std::vector<Scheme> schemes;
  for (const Key& key : keys.keys()) schemes.push_back(scheme_of(key));
  refuse_idle_options(arguments, schemes, std::ranges::any_of(keys.keys(), &Key::pss_only));
  return keys;
}

std::unique_ptr<Operation> sign(const Arguments& arguments) {
  if (arguments.text("salt-length") == "auto")
    throw JobError("--salt-length auto is for verify; give N, digest or max");
  const SignatureOptions options = read_options(arguments);
  return make_sign(load_signature_keys(arguments), options);
}

std::unique_ptr<Operation> verify(const Arguments& arguments) {
  const SignatureOptions options = read_options(arguments);
  if (arguments.has("key") == arguments.has("curve")) {
    throw JobError("give either --key, or --curve for records that each have a public_key");
  }
  if (arguments.has("key")) return make_verify(load_signature_keys(arguments), options);
  const Curve& curve = named_curve(arguments.text("curve"));
  refuse_idle_options(arguments, {scheme_of(curve)}, false);
  return make_verify(curve, options);
}

std::unique_ptr<Operation> jwt_sign(const Arguments& arguments) {
  const auto given = [&](std::string_view name) {
    return arguments.has(name) ? std::optional(arguments.text(name)) : std::nullopt;
  };
  return make_jwt_sign(load_keys(arguments), {given("alg"), given("kid"), !arguments.has("no-check")});
}

}  // namespace

Command sign_command() {
  return {.name = "sign",
          .summary = "Sign messages, files or digests with RSA, ECDSA or Ed25519",
          .details =
              "Records: one of message (or a bare value), text, file and digest. Results: signature.\n"
              "The key decides the algorithm. ECDSA is deterministic (RFC 6979).",
          .example = "sha256sum dist/* | gpucrypt sign --key release.pem --input-format checksums --detached",
          .options = signature_options("N|digest|max", "digest"),
          .make_operation = sign};
}

Command verify_command() {
  return {.name = "verify",
          .summary = "Verify RSA, ECDSA or Ed25519 signatures",
          .details =
              "Records: as for sign, with signature, and with --curve also public_key. Results: valid.\n"
              "The exit status is 0 only if there are records and all are valid.\n"
              "With a checksum list, the listed digests are checked and the files are not read.",
          .example =
              "find dist -name '*.tar.gz' | gpucrypt verify --key release.pub.pem --input-format files "
              "--detached",
          .options = joined(
              {signature_options("N|digest|max|auto", "auto"),
               {{.name = "curve",
                 .kind = Kind::value,
                 .help = "In place of --key: the curve of each record's public_key",
                 .placeholder = "NAME"},
                {.name = "low-s", .kind = Kind::flag, .help = "Refuse an ECDSA s above half the order"}}}),
          .make_operation = verify};
}

Command jwt_sign_command() {
  return {.name = "jwt-sign",
          .summary = "Make signed JSON Web Tokens",
          .details = "Records: claims, an object. Results: token.",
          .example = R"(echo '{"claims":{"sub":"ada"}}' | gpucrypt jwt-sign --key key.pem --raw)",
          .options = joined(
              {key_options(),
               {{.name = "alg",
                 .kind = Kind::value,
                 .help = "The algorithm (default: from the key)",
                 .choices = jwt_algorithms()},
                {.name = "kid",
                 .kind = Kind::value,
                 .help = "The header's key id (default: a JWK's kid; with several keys, the key's name)",
                 .placeholder = "ID"},
                no_check_option()}}),
          .make_operation = jwt_sign};
}

}  // namespace gpucrypt::cli
