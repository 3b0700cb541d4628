// The keys of one job.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/parameters/keys/key.hpp"
#include "core/parameters/keys/passphrase.hpp"
#include "core/parameters/keys/purpose.hpp"

namespace gpucrypt {

class KeyRing {
 public:
  // These throw a JobError.

  /// Loads files and folders. With `forgive`, a file of a folder that cannot be used goes to that, and the
  /// others are still read.
  KeyRing(const std::vector<std::string>& paths, Passphrase passphrase,
          const std::function<void(const JobError&)>& forgive = {});
  /// Reads what a key file would hold. `name` stands for that file's.
  KeyRing(ByteView contents, const std::string& name, Passphrase passphrase);

  /// Takes in the keys of another ring.
  void add(const KeyRing& other);

  /// The ring for one job, with no key that its JWK means for something else. Members of sets that are not
  /// meant for `purpose`, cannot serve it, or that `suits` turns down are passed over. If none can serve, all
  /// stay, so that the operation says what it needs.
  [[nodiscard]] KeyRing for_purpose(KeyPurpose purpose,
                                    const std::function<bool(const Key&)>& suits = {}) const;

  /// At least one.
  const std::vector<Key>& keys() const { return keys_; }

  /// The index of the key of that name, or without one of the only key. Throws an
  /// ItemError. Any thread may call it.
  std::size_t index_for(std::optional<std::string_view> name) const;

  /// Names and fingerprints, for `Operation::identity`.
  std::string identity() const;

 private:
  KeyRing() = default;
  void add(Key key);
  void add_folder(const std::string& folder, Passphrase& passphrase,
                  const std::function<void(const JobError&)>& forgive);
  void add_stems();
  void take_meant(std::vector<Key> able, KeyPurpose purpose);

  std::vector<Key> keys_;
  std::map<std::string, std::size_t, std::less<>> indices_;

  // What `for_purpose` has found.
  std::map<std::string, std::string, std::less<>> refusals_;  ///< Why a name stands for no key.
  std::string identity_;  ///< It also has the members that are able, but meant for something else.
};

}  // namespace gpucrypt
