#include "core/keys/pkcs12.hpp"

#include <fmt/format.h>
#include <openssl/objects.h>

#include "core/keys/key_cipher.hpp"
#include "core/support/error.hpp"
#include "core/support/log.hpp"
#include "core/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// What one passphrase shows of a file's *safes*, which hold *bags*. Both may be sealed.
class Bags {
 public:
  Bags(const Der& safes, std::string_view passphrase) : passphrase_(passphrase) {
    for (const Der& safe : safes.children()) read_safe(safe[0], safe[1][0]);
  }

  /// A sealed safe holds certificates as a rule, so it is not missed once there is a key.
  bool is_open() const { return key_count > 0 ? first_key.has_value() : !has_sealed_safe_; }

  std::size_t key_count = 0;
  std::optional<SecretBytes> first_key;  ///< The others stay sealed; each may have a passphrase of its own.
  std::vector<SecretBytes> certificates;
  bool unsealed_any = false;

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
        if (++key_count == 1) append(first_key.emplace(), value.whole);
      } else if (bag[0].is(NID_pkcs8ShroudedKeyBag)) {
        if (++key_count == 1) first_key = open(value[0], value[1]);
      } else if (bag[0].is(NID_certBag) && value[0].is(NID_x509Certificate)) {
        certificates.push_back(value[1][0].octets());
      } else if (bag[0].is(NID_safeContentsBag) && depth < kMaxDepth) {
        read_bags(value, depth + 1);
      }
    }
  }

  std::optional<SecretBytes> open(const Der& algorithm, const Der& sealed) {
    std::optional<SecretBytes> plain = unseal(algorithm, sealed.octets(), passphrase_);
    unsealed_any |= plain.has_value();
    return plain;
  }

  std::string_view passphrase_;
  bool has_sealed_safe_ = false;
};

SecretBytes first_entry(const Bags& bags, const std::string& path) {
  if (bags.key_count > 1) {
    logger().warn(
        "{} holds {} private keys; using the first. To use another, save its block from: openssl pkcs12 -in "
        "FILE -nocerts -nodes",
        printable(path), bags.key_count);
  }
  if (bags.first_key) return *bags.first_key;
  if (bags.certificates.empty()) throw JobError("the PKCS#12 file holds no private key and no certificate");
  return bags.certificates.front();
}

}  // namespace

bool is_pkcs12(const Der& file) {
  return file.starts_with({Der::integer, Der::sequence}) && file[1][0].is(NID_pkcs7_data);
}

SecretBytes open_pkcs12(const Der& file, const std::string& path, Passphrase& passphrase) {
  const SecretBytes contents = file[1][1][0].octets();
  const Der safes = Der::first_of(contents);
  if (safes.tag != Der::sequence) throw JobError("the PKCS#12 file is damaged");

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
  return first_entry(opened.value(), path);
}

}  // namespace gpucrypt
