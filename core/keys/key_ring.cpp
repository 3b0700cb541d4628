#include "core/keys/key_ring.hpp"

#include <fmt/core.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <filesystem>

#include "core/io/escaping.hpp"
#include "core/keys/key_file.hpp"
#include "core/support/error.hpp"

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
    if (found.empty()) spdlog::warn("skipping {}, which holds no key", printable(file));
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

KeyRing::KeyRing(const std::vector<std::string>& paths, const std::string& passin) {
  if (paths.empty()) throw JobError("no key given; name its file with --key");
  Passphrase passphrase(passin);
  for (const std::string& path : paths) {
    std::error_code unreadable;
    std::vector<Key> found =
        fs::is_directory(path, unreadable) ? read_folder(path, passphrase) : read_key_file(path, passphrase);
    if (found.empty()) throw JobError(path + ": found no key in PEM, DER, JWK, PKCS#12 or OpenSSH format");
    for (Key& key : found) add(std::move(key));
  }
  // A JWK that has a file to itself also answers to the file's stem.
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

std::size_t KeyRing::index_for(const Record& record) const {
  if (!record.has(Field::key)) {
    if (keys_.size() == 1) return 0;
    throw RecordError(
        error_code::missing_field,
        "key: missing; the job has several keys, so each record names one of " + first_names(keys_));
  }
  const auto found = indices_.find(record.text(Field::key));
  if (found != indices_.end()) return found->second;
  throw RecordError(error_code::unknown_key, "key: no key has this name; the job has " + first_names(keys_));
}

std::string KeyRing::identity() const {
  std::string identity;
  for (const Key& key : keys_) identity += fmt::format("{}={};", key.name, key.fingerprint());
  return identity;
}

}  // namespace gpucrypt
