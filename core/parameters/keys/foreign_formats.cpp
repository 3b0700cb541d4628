#include "core/parameters/keys/foreign_formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/plumbing/text/characters.hpp"

namespace gpucrypt {
namespace {

using namespace std::string_view_literals;

struct ForeignFormat {
  enum Place { start, anywhere };

  Place place;
  std::array<std::string_view, 6> signatures;
  std::string_view name;
  std::string_view advice;

  bool matches(std::string_view contents) const {
    return std::ranges::any_of(signatures, [&](std::string_view signature) {
      return !signature.empty() &&
             (place == start ? trim_start(contents).starts_with(signature) : contains(contents, signature));
    });
  }
};

using enum ForeignFormat::Place;

/// The first that matches counts, so the loosest signatures come last.
constexpr ForeignFormat kForeignFormats[] = {
    {start,
     {"\xFE\xED\xFE\xED", "\xCE\xCE\xCE\xCE"},
     "a Java keystore (JKS or JCEKS)",
     "convert it with: keytool -importkeystore -srckeystore FILE -destkeystore key.p12 -deststoretype "
     "PKCS12"},
    {start,
     {"\0\0\0\1\0\0\0\x14"sv, "\0\0\0\2\0\0\0\x14"sv},
     "a Bouncy Castle keystore (BKS)",
     "convert it with: keytool -importkeystore -srckeystore FILE -srcstoretype BKS -destkeystore key.p12 "
     "-providerpath bcprov.jar -providerclass org.bouncycastle.jce.provider.BouncyCastleProvider"},
    {anywhere,
     {"PuTTY-User-Key-File-"},
     "a PuTTY key",
     "convert it with: puttygen FILE -O private-openssh --new-passphrase /dev/null -o key.pem"},
    {anywhere,
     {"BEGIN SSH2 PUBLIC KEY"},
     "an SSH2 public key (RFC 4716)",
     "convert it with: ssh-keygen -i -f FILE"},
    {anywhere,
     {"BEGIN SSH2 ENCRYPTED PRIVATE KEY"},
     "an SSH2 private key of ssh.com",
     "convert it with: puttygen FILE -O private-openssh --new-passphrase /dev/null -o key.pem"},
    {start,
     {"\x1E\xF1\xB5\xB0"},
     "a Microsoft PVK file",
     "convert it with: openssl rsa -inform PVK -in FILE"},
    {start,
     {"\7\2\0\0"sv},
     "a Microsoft private key blob",
     "convert it with: openssl rsa -inform MSBLOB -in FILE"},
    {start,
     {"\6\2\0\0"sv},
     "a Microsoft public key blob",
     "convert it with: openssl rsa -pubin -inform MSBLOB -in FILE"},
    {start,
     {"RSA1\0"sv, "RSA2\0"sv, "RSA3\0"sv, "ECS1 \0"sv, "ECS2 \0"sv, "ECK2 \0"sv},
     "a Windows CNG key blob",
     "export it in .NET with ExportPkcs8PrivateKeyPem or ExportSubjectPublicKeyInfoPem"},
    {anywhere,
     {"RSAKeyValue", "RSAParameters"},
     "an RSA key in XML",
     "convert it in PowerShell 7 with: $k = [Security.Cryptography.RSA]::Create(); "
     "$k.FromXmlString((Get-Content -Raw FILE)); $k.ExportPkcs8PrivateKeyPem(), or for a public key "
     "$k.ExportSubjectPublicKeyInfoPem()"},
    {anywhere,
     {"ECKeyValue", "ECDSAKeyValue"},
     "an EC key in XML",
     "export it in .NET with ExportSubjectPublicKeyInfoPem"},
    {anywhere,
     {"X509Certificate>"},
     "XML with a certificate, such as SAML metadata",
     R"(take it out with: xmllint --xpath 'string(//*[local-name()="X509Certificate"])' FILE)"},
    {anywhere,
     {R"("Modulus")"},
     "the RSAParameters of .NET as JSON",
     R"(convert it with: jq '{kty: "RSA", n: .Modulus, e: .Exponent, d: .D}' FILE)"},
    {anywhere,
     {"SIGSTORE PRIVATE KEY", "COSIGN PRIVATE KEY"},
     "a cosign key",
     "cosign exports only its public half (cosign public-key), so make a key with openssl genpkey and share "
     "it through cosign import-key-pair"},
    {anywhere,
     {R"("PublicKey")"},
     "a reply of a key service, such as AWS KMS",
     "take the key out with: jq -r .PublicKey FILE"},
    {anywhere,
     {R"("KeyMetadata")", "arn:aws:kms:"},
     "the description of a key in AWS KMS",
     "save the PublicKey that aws kms get-public-key prints, and nothing else"},
    {anywhere,
     {"application/x-pkcs12"},
     "a secret of Azure Key Vault",
     "take the key out with: jq -r .value FILE"},
    {anywhere,
     {R"("primaryKeyId")"},
     "a Tink keyset",
     "export its public keys as a JWK set with Tink's JwkSetConverter"},
    {anywhere,
     {R"("kdfparams")"},
     "an Ethereum keystore",
     R"(decrypt it with its wallet, and write the key in base64 as the "d" of a JWK on secp256k1)"},
    {anywhere,
     {"BEGIN PGP P"},
     "an OpenPGP key",
     "import it into GnuPG, whose export-ssh-key command gives the public key"},
    {anywhere,
     {"AGE-SECRET-KEY-1"},
     "an age identity",
     "age has no export, so make a key with: openssl genpkey -algorithm X25519"},
    {start,
     {"untrusted comment:"},
     "a minisign or signify key",
     "neither has an export, so make a key with: openssl genpkey -algorithm Ed25519"},
    {start,
     {"Private-key-format: v"},
     "a DNSSEC key of BIND",
     R"(write its PrivateKey as the "d" of a JWK, or its Modulus and exponents as "n", "e" and "d")"},
    {anywhere, {"BEGIN TSS2 "}, "a key that is sealed to a TPM", "its private part cannot leave that chip"},
    {start,
     {"pkcs11:"},
     "the address of a key in a PKCS#11 token",
     "export the key to a file, if the token allows"},
    {anywhere, {"BEGIN DSA P", "ssh-dss "}, "a DSA key", "use RSA, EC, X25519 or Ed25519"},
    {anywhere,
     {"CERTIFICATE REQUEST-----"},
     "a certificate request",
     "take its key out with: openssl req -in FILE -pubkey -noout"},
    {anywhere,
     {"BEGIN PKCS7-----", "BEGIN CMS-----"},
     "a PKCS#7 bundle",
     "take its certificates out with: openssl pkcs7 -in FILE -print_certs"},
    {anywhere,
     {"\x06\x09\x2A\x86\x48\x86\xF7\x0D\x01\x07\x02"},
     "a PKCS#7 bundle",
     "take its certificates out with: openssl pkcs7 -inform DER -in FILE -print_certs"},
    {start, {"Salted__"}, "a file that openssl enc has encrypted", "decrypt it with: openssl enc -d"},
    {start, {"$ANSIBLE_VAULT;"}, "an Ansible vault", "decrypt it with: ansible-vault view FILE"},
    {start, {"\0GITCRYPT"sv}, "a file that git-crypt has locked", "unlock it with: git-crypt unlock"},
    {start, {"version https://git-lfs"}, "a Git LFS pointer", "fetch the file with: git lfs pull"},
    {start, {"PK\3\4", "\x1F\x8B\x08"}, "a compressed file", "unpack it with unzip or gunzip"},
    {start, {"{\\rtf"}, "rich text (RTF)", "save it as plain text"},
    {anywhere,
     {"-\0-\0-\0-\0"sv, "k\0t\0y\0"sv},
     "UTF-16 without a byte-order mark, or UTF-32",
     R"(convert it with: tr -d '\0\376\377' < FILE)"},
    {anywhere, {"-----BEGIN%20", "-----BEGIN+"}, "PEM in URL encoding", "decode its percent escapes first"},
    {anywhere,
     {"LS0tLS1CRUdJTi"},
     "text with base64 of PEM in it, such as a Kubernetes secret",
     "keep only one value that this prints: grep -o 'LS0tLS1CRUdJTi[A-Za-z0-9+/=]*' FILE"},
    {anywhere,
     {"sk-ssh-ed25519", "sk-ecdsa-sha2-"},
     "the SSH key of a FIDO token",
     "it serves only with that token"},
    {anywhere,
     {"AAAAB3NzaC1yc2E", "AAAAC3NzaC1lZDI1NTE5", "AAAAE2VjZHNhLXNoYTIt"},
     "an SSH public key without its type, or in a list such as authorized_keys or known_hosts",
     R"(keep only one key, from its type on, as in "ssh-ed25519 AAAA...")"},
    {anywhere,
     {"Private-Key:", "Public-Key:"},
     "what openssl prints about a key",
     "write the key itself, without -noout"},
};

}  // namespace

std::optional<std::string> explain_foreign_format(std::string_view contents) {
  for (const ForeignFormat& format : kForeignFormats) {
    if (format.matches(contents))
      return fmt::format("this is {}, which is not read; {}", format.name, format.advice);
  }
  return std::nullopt;
}

}  // namespace gpucrypt
