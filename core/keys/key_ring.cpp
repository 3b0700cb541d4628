#include "core/keys/key_ring.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "core/keys/key_file.hpp"
#include "core/support/error.hpp"
#include "core/support/log.hpp"
#include "core/text/escaping.hpp"

namespace gpucrypt {
namespace {

namespace fs = std::filesystem;

std::vector<Key> read_folder(const std::string& folder, Passphrase& passphrase) {
  std::error_code error;
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    std::error_code broken_link;
    const bool is_hidden = entry.path().filename().string().starts_with('.');
    if (!is_hidden && entry.is_regular_file(broken_link)) files.push_back(entry.path());
  }
  if (error) throw JobError(fmt::format("cannot read the key folder {}: {}", folder, error.message()));
  std::ranges::sort(files);

  std::vector<Key> keys;
  for (const std::string& file : files) {
    const std::vector<Key> found = read_key_file(file, passphrase);
    if (found.empty()) logger().warn("skipping {}, which holds no key", printable(file));
    keys.insert(keys.end(), found.begin(), found.end());
  }
  return keys;
}

std::string first_names(const std::vector<Key>& keys) {
  constexpr std::size_t kShown = 5;
  std::string names = keys.front().name;
  for (std::size_t i = 1; i < std::min(keys.size(), kShown); ++i) names += ", " + keys[i].name;
  return keys.size() > kShown ? fmt::format("{} and {} more", names, keys.size() - kShown) : names;
}

}  // namespace

KeyRing::KeyRing(const std::vector<std::string>& paths, Passphrase passphrase) {
  if (paths.empty()) throw JobError("no key given; name its file with --key");
  for (const std::string& path : paths) {
    std::error_code unreadable;
    add_found(
        fs::is_directory(path, unreadable) ? read_folder(path, passphrase) : read_key_file(path, passphrase),
        path);
  }
  add_stems();
}

KeyRing::KeyRing(ByteView contents, const std::string& name, Passphrase passphrase) {
  add_found(parse_key_file(contents, name, passphrase), name);
  add_stems();
}

void KeyRing::add(const KeyRing& other) {
  for (const Key& key : other.keys_) add(key);
  add_stems();
}

void KeyRing::add_found(std::vector<Key> found, const std::string& source) {
  if (found.empty()) throw JobError(source + ": found no key in PEM, DER, JWK, PKCS#12 or OpenSSH format");
  for (Key& key : found) add(std::move(key));
}

/// A JWK that has a file to itself also answers to the file's stem.
void KeyRing::add_stems() {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (!keys_[i].jwk_id.empty() && std::ranges::count(keys_, keys_[i].source, &Key::source) == 1) {
      indices_.try_emplace(fs::path(keys_[i].source).stem(), i);
    }
  }
}

/// The two halves of a pair, such as a.key and a.crt, count as one key.
void KeyRing::add(Key key) {
  const auto [entry, is_new] = indices_.try_emplace(key.name, keys_.size());
  if (is_new) {
    keys_.push_back(std::move(key));
    return;
  }
  Key& earlier = keys_[entry->second];
  if (earlier.fingerprint() != key.fingerprint()) {
    throw JobError(fmt::format("two different keys are named '{}', in {} and {}; rename one",
                               printable(key.name), printable(earlier.source), printable(key.source)));
  }
  if (key.is_private()) earlier = std::move(key);
}

std::size_t KeyRing::index_for(std::optional<std::string_view> name) const {
  if (!name) {
    if (keys_.size() == 1) return 0;
    throw ItemError(
        ErrorCode::missing_field,
        "key: missing; the job has several keys, so each record names one of " + first_names(keys_));
  }
  const auto found = indices_.find(*name);
  if (found != indices_.end()) return found->second;
  throw ItemError(ErrorCode::unknown_key, "key: no key has this name; the job has " + first_names(keys_));
}

std::string KeyRing::identity() const {
  std::string identity;
  for (const Key& key : keys_) identity += fmt::format("{}={};", key.name, key.fingerprint());
  return identity;
}

}  // namespace gpucrypt
