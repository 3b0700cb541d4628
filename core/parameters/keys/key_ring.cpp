#include "core/parameters/keys/key_ring.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "core/parameters/keys/foreign_formats.hpp"
#include "core/parameters/keys/key_file.hpp"
#include "core/parameters/keys/key_folder.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {
namespace {

namespace fs = std::filesystem;

std::string first_names(const std::vector<Key>& keys) {
  constexpr std::size_t kShown = 5;
  std::string names;
  for (std::size_t i = 0; i < std::min(keys.size(), kShown); ++i)
    names += fmt::format("{}{:.80}", i == 0 ? "" : ", ", keys[i].name);
  return keys.size() > kShown ? fmt::format("{} and {} more", names, keys.size() - kShown) : names;
}

std::string identity_of(const std::vector<Key>& keys) {
  std::string identity;
  for (const Key& key : keys) identity += fmt::format("{}={};", key.name, key.fingerprint());
  return identity;
}

bool are_listings_of_one_key(const Key& one, const Key& other) {
  return !one.jwk_id.empty() && one.jwk_id == other.jwk_id && one.fingerprint() == other.fingerprint();
}

/// A set may give one `kid` to keys of different kinds, uses or algorithms (RFC 7517, section 4.5). Any set
/// may also list a key again for another of these.
bool may_share_id(const Key& one, const Key& other) {
  return one.in_set && other.in_set && (one.source == other.source || are_listings_of_one_key(one, other)) &&
         (one.type() != other.type() || one.jwk_use != other.jwk_use ||
          one.jwk_operations != other.jwk_operations || one.jwk_algorithm != other.jwk_algorithm);
}

/// The listing of each key that `is_wanted`, under the name of the first. Of equals, that is the last if they
/// are private and otherwise the first, as with the halves of a pair.
std::vector<Key> each_listed_once(const std::vector<Key>& keys, const auto& is_wanted) {
  const auto rank = [&](const Key& key) { return std::pair(key.is_private(), is_wanted(key)); };
  std::vector<Key> best;
  std::map<std::string, std::size_t> places;
  for (Key key : keys) {
    const std::size_t place =
        key.jwk_id.empty() ? best.size()
                           : places.try_emplace(key.fingerprint() + key.jwk_id, best.size()).first->second;
    if (place == best.size()) {
      best.push_back(std::move(key));
    } else if (key.is_private() ? rank(key) >= rank(best[place]) : rank(key) > rank(best[place])) {
      key.name = best[place].name;
      best[place] = std::move(key);
    }
  }
  return best;
}

/// Of members that share a `kid`, the first that is meant for the job gets it as its name.
void hand_out_shared_ids(std::vector<Key>& keys, KeyPurpose purpose) {
  for (Key& key : keys) {
    if (key.jwk_id.empty() || key.name == key.jwk_id || !objection_to(key, purpose).empty()) continue;
    const auto holder = std::ranges::find(keys, key.jwk_id, &Key::name);
    if (holder == keys.end()) {
      key.name = key.jwk_id;
    } else if (!objection_to(*holder, purpose).empty()) {
      std::swap(key.name, holder->name);
    }
  }
}

}  // namespace

KeyRing::KeyRing(const std::vector<std::string>& paths, Passphrase passphrase,
                 const std::function<void(const JobError&)>& forgive) {
  if (paths.empty()) throw JobError("no key given; name its file with --key");
  for (const std::string& path : paths) {
    if (std::error_code unreadable; fs::is_directory(path, unreadable)) {
      add_folder(path, passphrase, forgive);
    } else {
      for (Key& key : read_key_file(path, passphrase)) add(std::move(key));
    }
  }
  add_stems();
}

void KeyRing::add_folder(const std::string& folder, Passphrase& passphrase,
                         const std::function<void(const JobError&)>& forgive) {
  bool found = false;
  for (const std::string& file : key_files_in(folder)) {
    try {
      for (Key& key : read_key_file(file, passphrase)) add(std::move(key));
      found = true;
    } catch (const NoKey& reason) {
      logger().warn("skipping {}", reason.what());
    } catch (const JobError& fault) {
      if (!forgive) throw;
      forgive(fault);
    }
  }
  if (!found) throw JobError(printable(folder) + ": found no key in this folder that can be used");
}

KeyRing::KeyRing(ByteView contents, const std::string& name, Passphrase passphrase) {
  for (Key& key : parse_key_file(contents, name, passphrase)) add(std::move(key));
  add_stems();
}

void KeyRing::add(const KeyRing& other) {
  for (const Key& key : other.keys_) add(key);
  add_stems();
}

KeyRing KeyRing::for_purpose(KeyPurpose purpose, const std::function<bool(const Key&)>& suits) const {
  const auto is_able = [&](const Key& key) { return can_serve(key, purpose) && (!suits || suits(key)); };
  const auto is_wanted = [&](const Key& key) { return is_able(key) && objection_to(key, purpose).empty(); };
  KeyRing ring;
  std::vector<Key> able;
  for (Key& key : each_listed_once(keys_, is_wanted)) {
    if (!key.in_set || is_able(key)) {
      able.push_back(std::move(key));
    } else {
      ring.refusals_[key.name] =
          fmt::format("this member of the set ({}, {}) cannot {} in this job", key.type(),
                      key.is_private() ? "private" : "public", verb_of(purpose));
    }
  }
  for (const Key& key : able.empty() ? keys_ : able) {
    if (key.is_paillier() == needs_paillier_key(purpose)) continue;
    key.refuse(key.is_paillier() ? "another kind, as only paillier takes this one" : "a Paillier key");
  }
  if (able.empty()) able = keys_;
  hand_out_shared_ids(able, purpose);
  ring.identity_ = identity_of(able);
  ring.take_meant(std::move(able), purpose);
  return ring;
}

void KeyRing::take_meant(std::vector<Key> able, KeyPurpose purpose) {
  std::map<std::string, int> holders;
  for (const Key& key : able) holders[key.jwk_id] += objection_to(key, purpose).empty() ? 1 : 0;
  for (Key& key : able) {
    if (const std::string objection = objection_to(key, purpose); !objection.empty()) {
      const std::string fault = fmt::format("the key '{:.80}' may not {}, since its {}", printable(key.name),
                                            verb_of(purpose), objection);
      if (!key.in_set || (keys_.empty() && &key == &able.back())) {
        if (!key.is_private() && needs_private_key(purpose)) key.refuse("the private key");
        throw JobError(
            fmt::format("{}: {}; give a key that is meant for this", printable(key.source), fault));
      }
      refusals_[key.name] = fault;
      continue;
    }
    if (key.name == key.jwk_id && holders[key.jwk_id] > 1) {
      refusals_[key.name] = fmt::format("several keys have this kid; name one, as in {:.80}#1", key.name);
      key.name += "#1";
    }
    add(std::move(key));
  }
  add_stems();
}

/// A JWK that has a file to itself also answers to the file's stem.
void KeyRing::add_stems() {
  std::map<std::string_view, int> keys_in_file;
  for (const Key& key : keys_) ++keys_in_file[key.source];
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].jwk_id.empty() || keys_in_file[keys_[i].source] != 1) continue;
    const std::string stem = fs::path(keys_[i].source).stem();
    if (!refusals_.contains(stem)) indices_.try_emplace(stem, i);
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
  if (may_share_id(earlier, key) && key.name == key.jwk_id) {
    const auto is_namesake = [&](const Key& other) { return other.jwk_id == key.jwk_id; };
    key.name += fmt::format("#{}", std::ranges::count_if(keys_, is_namesake) + 1);
    add(std::move(key));
  } else if (earlier.fingerprint() == key.fingerprint()) {
    earlier.take_in(std::move(key));
  } else if (earlier.source == key.source && key.name == key.jwk_id) {
    throw JobError(fmt::format("{}: two different keys have the kid '{:.80}'; remove one",
                               printable(key.source), printable(key.name)));
  } else {
    throw JobError(fmt::format("two different keys are named '{:.80}', in {} and {}; rename one",
                               printable(key.name), printable(earlier.source), printable(key.source)));
  }
}

std::size_t KeyRing::index_for(std::optional<std::string_view> name) const {
  if (!name) {
    if (keys_.size() == 1) return 0;
    throw ItemError(
        ErrorCode::missing_field,
        "key: missing; the job has several keys, so each record names one of " + first_names(keys_));
  }
  if (const auto found = indices_.find(*name); found != indices_.end()) return found->second;
  if (const auto found = refusals_.find(*name); found != refusals_.end()) {
    throw ItemError(ErrorCode::unknown_key, "key: " + found->second);
  }
  throw ItemError(ErrorCode::unknown_key, "key: no key has this name; the job has " + first_names(keys_));
}

std::string KeyRing::identity() const { return identity_.empty() ? identity_of(keys_) : identity_; }

}  // namespace gpucrypt
