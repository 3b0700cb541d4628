// The keys of one job.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "core/keys/key.hpp"
#include "core/keys/passphrase.hpp"
#include "core/keys/purpose.hpp"

namespace gpucrypt {

class KeyRing {
 public:
  // These throw a JobError.

  /// Loads files and folders.
  KeyRing(const std::vector<std::string>& paths, Passphrase passphrase);
  /// Reads what a key file would hold. `name` stands for that file's.
  KeyRing(ByteView contents, const std::string& name, Passphrase passphrase);

  /// Takes in the keys of another ring.
  void add(const KeyRing& other);

  /// The ring for one job. It lacks the members of JWK sets that cannot serve `purpose`, or that `suits`
  /// turns down, unless no key would be left. A key that its JWK meant for something else stays, and draws
  /// one warning when it is used.
  [[nodiscard]] KeyRing for_purpose(KeyPurpose purpose,
                                    const std::function<bool(const Key&)>& suits = {}) const;

  /// At least one.
  const std::vector<Key>& keys() const { return keys_; }

  /// The index of the key of that name, or without one of the only key that is meant for the job. Throws an
  /// ItemError. Any thread may call it.
  std::size_t index_for(std::optional<std::string_view> name) const;

  /// Names and fingerprints, for `Operation::identity`.
  std::string identity() const;

 private:
  struct Warning {
    std::string text;
    std::once_flag given;
  };

  KeyRing() = default;
  void add(Key key);
  void add_stems();
  void note_objections(KeyPurpose purpose);
  void warn_once(std::size_t index) const;

  std::vector<Key> keys_;
  std::map<std::string, std::size_t, std::less<>> indices_;

  // What `for_purpose` has found.
  std::map<std::string, std::string, std::less<>> passed_over_;  ///< The reason, by name.
  std::map<std::size_t, std::shared_ptr<Warning>> warnings_;     ///< By index.
  std::optional<std::size_t> only_meant_;                        ///< The one key without a warning.
};

}  // namespace gpucrypt
