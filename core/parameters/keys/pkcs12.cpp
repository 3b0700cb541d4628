#include "core/parameters/keys/pkcs12.hpp"

#include <fmt/format.h>
#include <openssl/objects.h>

#include <utility>

#include "core/parameters/keys/certificate.hpp"
#include "core/parameters/keys/key_cipher.hpp"
#include "core/parameters/keys/key_parts.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

/// What one passphrase shows of a file's *safes*, which hold *bags*. Both may be sealed.
class Bags {
 public:
  /// Without a passphrase, it opens nothing and only counts `rounds`.
  Bags(const Der& safes, std::optional<std::string_view> passphrase) : passphrase_(passphrase) {
    for (const Der& safe : safes.children()) read_safe(safe[0], safe[1][0]);
  }

  /// A sealed safe holds certificates as a rule, so it is not missed once there is a key.
  bool is_open() const { return has_key_ ? key.has_value() : !has_sealed_safe_; }

  std::optional<SecretBytes> key;
  std::vector<SecretBytes> certificates;
  bool unsealed_any = false;
  double rounds = 0;

 private:
  void read_safe(const Der& type, const Der& contents) {
    if (type.is(NID_pkcs7_data)) return read_bags(Der::first_of(contents.octets()), 0);
    if (!type.is(NID_pkcs7_encrypted)) return;
    const std::optional<SecretBytes> plain = open(contents[1][1], contents[1][2]);
    if (plain) read_bags(Der::first_of(*plain), 0);
    has_sealed_safe_ |= !plain;
  }

  void read_bags(const Der& bags, int depth) {
    constexpr int kMaxDepth = 8;
    for (const Der& bag : bags.children()) {
      const Der value = bag[1][0];
      if (bag[0].is(NID_keyBag)) {
        admit_key();
        append(key.emplace(), value.whole);
      } else if (bag[0].is(NID_pkcs8ShroudedKeyBag)) {
        admit_key();
        key = open(value[0], value[1]);
      } else if (bag[0].is(NID_certBag) && value[0].is(NID_x509Certificate)) {
        SecretBytes certificate = value[1][0].octets();
        if (is_certificate(Der::first_of(certificate))) certificates.push_back(std::move(certificate));
      } else if (bag[0].is(NID_safeContentsBag) && depth < kMaxDepth) {
        read_bags(value, depth + 1);
      }
    }
  }

  void admit_key() {
    if (std::exchange(has_key_, true))
      refuse_several_private_keys("save one block from: openssl pkcs12 -in FILE -nocerts -nodes");
  }

  std::optional<SecretBytes> open(const Der& algorithm, const Der& sealed) {
    rounds += rounds_to_unseal(algorithm);
    if (!passphrase_) return std::nullopt;
    std::optional<SecretBytes> plain = unseal(algorithm, sealed.octets(), *passphrase_);
    unsealed_any |= plain.has_value();
    return plain;
  }

  std::optional<std::string_view> passphrase_;
  bool has_key_ = false;
  bool has_sealed_safe_ = false;
};

std::vector<SecretBytes> entries_of(Bags bags) {
  if (bags.key) bags.certificates.push_back(*std::move(bags.key));
  if (bags.certificates.empty()) throw JobError("the PKCS#12 file holds no private key and no certificate");
  return std::move(bags.certificates);
}

}  // namespace

bool is_pkcs12(const Der& file) {
  return file.starts_with({Der::integer, Der::sequence}) && file[1][0].is(NID_pkcs7_data);
}

std::vector<SecretBytes> open_pkcs12(const Der& file, const std::string& path, Passphrase& passphrase) {
  const SecretBytes contents = file[1][1][0].octets();
  const Der safes = Der::first_of(contents);
  if (safes.tag != Der::sequence) throw JobError("the PKCS#12 file is damaged");
  limit_rounds(rounds_of_pkcs12_mac(file[2]) + Bags(safes, std::nullopt).rounds);

  // The MAC and the keys need not have the same passphrase: either one may be empty.
  bool is_authentic = false;
  std::optional<Bags> opened;
  std::string_view fault;
  const auto attempt = [&](std::string_view text) {
    const std::optional<bool> mac_fits = pkcs12_mac_fits(file[2], contents, text);
    is_authentic |= mac_fits.value_or(true);
    Bags bags(safes, text);
    if (!text.empty() && mac_fits == true && !bags.is_open()) {
      fault = "the passphrase fits the PKCS#12 file, but its key has another";
    } else if (!text.empty() && !is_authentic && bags.unsealed_any) {
      fault = "the passphrase opens the PKCS#12 file, but its MAC has another, or the file was changed";
    }
    if (bags.is_open()) opened = std::move(bags);
    return is_authentic && opened;
  };
  try {
    passphrase.unlock(path, attempt);
  } catch (const JobError&) {
    if (fault.empty()) throw;
    throw JobError(
        fmt::format("{}; convert it with: openssl pkcs12 -in FILE -nomacver -nocerts -nodes", fault));
  }
  return entries_of(std::move(opened).value());
}

}  // namespace gpucrypt
