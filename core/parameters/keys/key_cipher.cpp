#include "core/parameters/keys/key_cipher.hpp"

#include <fmt/format.h>
#include <openssl/hmac.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/provider.h>

#include <algorithm>
#include <limits>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// While it lives, this thread's OpenSSL has RC2, RC4 and DES. They come from the legacy provider, which goes
/// into a library context of our own, since the default one belongs to whichever program we are in.
class OldCiphers {
 public:
  OldCiphers() : previous_(OSSL_LIB_CTX_set0_default(context())) {}
  OldCiphers(const OldCiphers&) = delete;
  OldCiphers& operator=(const OldCiphers&) = delete;
  ~OldCiphers() { OSSL_LIB_CTX_set0_default(previous_); }

 private:
  static OSSL_LIB_CTX* context() {
    static OSSL_LIB_CTX* const own = [] {
      // OpenSSL reads its configuration once, into the context that is the default at that moment.
      OPENSSL_init_crypto(OPENSSL_INIT_LOAD_CONFIG, nullptr);
      OSSL_LIB_CTX* fresh = openssl::check(OSSL_LIB_CTX_new(), "make a library context");
      OSSL_PROVIDER_load(fresh, "default");
      OSSL_PROVIDER_load(fresh, "legacy");
      return fresh;
    }();
    return own;
  }

  OSSL_LIB_CTX* previous_;
};

/// PKCS#12 turns a passphrase into UTF-16, and programs differ on how: an empty one has a final NUL or does
/// not, and OpenSSL before 1.1 took every byte for a character. `attempt` gets a pointer and a length.
bool try_spellings(std::string_view passphrase, const auto& attempt) {
  if (attempt(passphrase.data(), static_cast<int>(passphrase.size()))) return true;
  if (passphrase.empty()) return attempt(nullptr, 0);
  SecretBytes widened;
  for (const Byte byte : as_bytes(passphrase)) {
    if (byte >= 0x80) widened.push_back(0xC0 | byte >> 6);
    widened.push_back(byte >= 0x80 ? byte & 0xBF : byte);
  }
  return widened.size() > passphrase.size() &&
         attempt(as_text(widened).data(), static_cast<int>(widened.size()));
}

/// Padding alone lets one wrong passphrase in 256 pass, and a stream cipher has none.
bool looks_unsealed(ByteView plain) {
  const Der value = Der::first_of(plain);
  constexpr std::size_t kMostSlack = 16;  // Some programs pad twice.
  return (value.starts_with({Der::integer}) || value.starts_with({Der::sequence}) ||
          (value.tag == Der::sequence && plain.size() == 2)) &&
         plain.size() - value.whole.size() <= kMostSlack;
}

[[noreturn]] void refuse_cipher(std::string_view name) {
  throw JobError(fmt::format(
      "the key is encrypted with {}, which this OpenSSL cannot run; old ciphers need its legacy provider",
      printable(name)));
}

/// PBES2 names its key derivation and its cipher in its parameters.
std::string scheme_name(const Der& algorithm) {
  if (!algorithm[0].is(NID_pbes2)) return algorithm[0].name();
  return fmt::format("{} and {}", algorithm[1][0][0].name(), algorithm[1][1][0].name());
}

int stated_count(const Der& count) { return count.small_integer().value_or(std::numeric_limits<int>::max()); }

int give_passphrase(char* buffer, int capacity, int /*writing*/, void* text) {
  return static_cast<int>(static_cast<std::string_view*>(text)->copy(buffer, capacity));
}

}  // namespace

// Every derivation has a salt and then a count. For scrypt that is N, and r and p follow (RFC 7914, section
// 7): each of its r p blocks is mixed N times, and comes from a hash of the whole salt.
double rounds_to_unseal(const Der& algorithm) {
  const Der derivation = algorithm[0].is(NID_pbes2) ? algorithm[1][0] : algorithm;
  const Der settings = derivation[1];
  if (settings[1].tag != Der::integer) refuse_cipher(scheme_name(algorithm));
  const double count = stated_count(settings[1]);
  if (!derivation[0].is(NID_id_scrypt)) return count;
  return (count + settings[0].contents.size()) * stated_count(settings[2]) * stated_count(settings[3]);
}

double rounds_of_pkcs12_mac(const Der& mac) { return mac[2] ? stated_count(mac[2]) : 1; }

void limit_rounds(double rounds) {
  constexpr double kMostRounds = 10'000'000;
  if (rounds <= kMostRounds) return;
  throw JobError(
      "its passphrase takes more than the limit of 10 million rounds; if you trust the file, encrypt it "
      "again with openssl");
}

std::optional<SecretBytes> unseal(const Der& algorithm, ByteView sealed, std::string_view passphrase) {
  const OldCiphers old_ciphers;
  const auto scheme = decode_as<d2i_X509_ALGOR, X509_ALGOR_free>(algorithm);
  if (scheme == nullptr) throw JobError("the encrypted key is damaged: it names no cipher");
  limit_rounds(rounds_to_unseal(algorithm));
  SecretBytes plain;
  bool has_run = false;
  const bool fits = try_spellings(passphrase, [&](const char* text, int length) {
    if (text == nullptr && algorithm[0].is(NID_pbes2)) return false;  // It has one spelling of the empty one.
    const openssl::Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> cipher(
        openssl::check(EVP_CIPHER_CTX_new(), "allocate a cipher"));
    if (EVP_PBE_CipherInit(scheme->algorithm, text, length, scheme->parameter, cipher.get(), 0) != 1) {
      return false;
    }
    has_run = true;
    plain.resize(sealed.size() + EVP_MAX_BLOCK_LENGTH);
    int most = 0;
    int last = 0;
    if (EVP_DecryptUpdate(cipher.get(), plain.data(), &most, sealed.data(),
                          static_cast<int>(sealed.size())) != 1 ||
        EVP_DecryptFinal_ex(cipher.get(), plain.data() + most, &last) != 1) {
      return false;
    }
    plain.resize(most + last);
    return looks_unsealed(plain);
  });
  // Some key derivations refuse an empty passphrase, which is only a guess of ours.
  if (!has_run && !passphrase.empty()) refuse_cipher(scheme_name(algorithm));
  return fits ? std::optional(std::move(plain)) : std::nullopt;
}

std::optional<SecretBytes> unseal_pem(std::string_view header, ByteView sealed, std::string_view passphrase) {
  const OldCiphers old_ciphers;
  const std::string_view value = header.substr(header.find(' ') + 1);
  const std::string name(value.substr(0, std::min<std::size_t>(value.find(','), 24)));
  if (openssl::Owned<EVP_CIPHER, EVP_CIPHER_free>(EVP_CIPHER_fetch(nullptr, name.c_str(), nullptr)) ==
      nullptr) {
    refuse_cipher(name);
  }
  std::string headers = fmt::format("Proc-Type: 4,ENCRYPTED\n{}\n", header);
  EVP_CIPHER_INFO cipher;
  if (PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher) != 1) throw JobError("the DEK-Info line is damaged");
  if (sealed.size() % EVP_CIPHER_get_block_size(cipher.cipher) != 0) {
    throw JobError("the PEM block is damaged: a part of it is missing");
  }
  SecretBytes plain;
  append(plain, sealed);
  long size = static_cast<long>(plain.size());
  if (PEM_do_header(&cipher, plain.data(), &size, give_passphrase, &passphrase) != 1) return std::nullopt;
  plain.resize(size);
  return looks_unsealed(plain) ? std::optional(std::move(plain)) : std::nullopt;
}

// RFC 7292, section 4 and appendix B.
std::optional<bool> pkcs12_mac_fits(const Der& mac, ByteView contents, std::string_view passphrase) {
  const OldCiphers old_ciphers;
  const openssl::Owned<EVP_MD, EVP_MD_free> hash(EVP_MD_fetch(nullptr, mac[0][0][0].name().c_str(), nullptr));
  if (hash == nullptr) return std::nullopt;
  const int size = EVP_MD_get_size(hash.get());
  SecretBytes salt = mac[1].octets();
  const int iterations = static_cast<int>(rounds_of_pkcs12_mac(mac));
  return try_spellings(passphrase, [&](const char* text, int length) {
    SecretBytes key(EVP_MAX_MD_SIZE);
    SecretBytes found(EVP_MAX_MD_SIZE);
    return PKCS12_key_gen_utf8(text, length, salt.data(), static_cast<int>(salt.size()), PKCS12_MAC_ID,
                               iterations, size, key.data(), hash.get()) == 1 &&
           HMAC(hash.get(), key.data(), size, contents.data(), contents.size(), found.data(), nullptr) !=
               nullptr &&
           std::ranges::equal(ByteView(found).first(size), mac[0][1].contents);
  });
}

}  // namespace gpucrypt
