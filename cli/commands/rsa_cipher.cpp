// rsa-encrypt and rsa-decrypt.
#include "cli/batch.hpp"
#include "cli/key_options.hpp"
#include "core/rsa/cipher.hpp"

namespace gpucrypt::cli {
namespace {

std::vector<Option> cipher_options() {
  return joined({key_options(),
                 {{.name = "padding",
                   .kind = Kind::value,
                   .help = "The padding",
                   .choices = {"oaep", "pkcs1", "none"},
                   .fallback = "oaep"},
                  {.name = "hash",
                   .kind = Kind::value,
                   .help = "OAEP's hash: sha1, sha224, sha256, sha384 or sha512",
                   .placeholder = "HASH",
                   .fallback = "sha256"},
                  {.name = "mgf1-hash",
                   .kind = Kind::value,
                   .help = "The hash of OAEP's mask (default: as --hash)",
                   .placeholder = "HASH"},
                  {.name = "label",
                   .kind = Kind::value,
                   .help = "OAEP's label for records without one, written as --encoding says",
                   .placeholder = "BYTES"}}});
}

RsaCipherSettings read_settings(const Arguments& arguments) {
  using Padding = RsaCipherSettings::Padding;
  const std::string padding = arguments.text("padding");
  RsaCipherSettings settings{
      .padding = padding == "oaep"    ? Padding::oaep
                 : padding == "pkcs1" ? Padding::pkcs1
                                      : Padding::none,
      .oaep = {parse_hash(arguments.text("hash")),
               parse_hash(arguments.text(arguments.has("mgf1-hash") ? "mgf1-hash" : "hash"))}};
  decode(input_encoding(arguments), arguments.text("label"), "--label", settings.label);
  if (settings.padding != Padding::oaep && !settings.label.empty()) {
    throw JobError("--label goes with --padding oaep");
  }
  return settings;
}

}  // namespace

Command rsa_decrypt_command() {
  return {
      .name = "rsa-decrypt",
      .summary = "Decrypt RSA ciphertexts",
      .details =
          "Records: ciphertext (or a bare value), label. Results: plaintext.\n"
          "--padding pkcs1 uses implicit rejection: a bad ciphertext or a wrong key gives a pseudorandom\n"
          "plaintext and no error, so success proves nothing about the key.",
      .example = "gpucrypt rsa-decrypt --key key.pem wrapped.jsonl -o keys.jsonl --report timing.json",
      .options = cipher_options(),
      .make_operation = [](const Arguments& arguments) {
        RsaCipherSettings settings = read_settings(arguments);
        return make_rsa_decrypt(load_keys(arguments), std::move(settings));
      }};
}

Command rsa_encrypt_command() {
  return {.name = "rsa-encrypt",
          .summary = "Encrypt short messages with RSA",
          .details = "Records: plaintext (or a bare value) or text, label. Results: ciphertext.",
          .example = R"(echo '{"id":1,"text":"hello"}' | gpucrypt rsa-encrypt --key key.pub.pem)",
          .options = cipher_options(),
          .make_operation = [](const Arguments& arguments) {
            RsaCipherSettings settings = read_settings(arguments);
            return make_rsa_encrypt(load_keys(arguments), std::move(settings));
          }};
}

}  // namespace gpucrypt::cli
