#include "core/parameters/keys/key_parts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/parameters/keys/certificate.hpp"
#include "core/parameters/keys/der_key.hpp"

namespace gpucrypt {
namespace {

std::optional<Key> readable_key_in(ByteView certificate) {
  try {
    return read_certified_key(Der::first_of(certificate));
  } catch (const JobError&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<Key> KeyParts::different_keys() const {
  std::map<std::string, Key> by_fingerprint;
  const auto add = [&](const Key& key) {
    const auto [entry, is_new] = by_fingerprint.try_emplace(key.fingerprint(), key);
    if (!is_new) entry->second.take_in(key);
  };
  if (const auto secret = std::ranges::find_if(keys, &Key::is_private); secret != keys.end()) {
    const std::string own = secret->fingerprint();
    for (const SecretBytes& certificate : certificates) {
      if (const std::optional<Key> key = readable_key_in(certificate); key && key->fingerprint() == own)
        add(*key);
    }
  }
  if (by_fingerprint.empty()) {
    for (const Der& leaf : leaves_among(certificates)) add(read_certified_key(leaf));
  }
  std::ranges::for_each(keys, add);

  std::vector<Key> different;
  different.reserve(by_fingerprint.size());
  for (auto& [fingerprint, key] : by_fingerprint) different.push_back(std::move(key));
  return different;
}

void refuse_several_private_keys(std::string_view hint) {
  throw JobError(fmt::format("it holds several private keys; {}", hint));
}

}  // namespace gpucrypt
