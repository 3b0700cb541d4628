// The keys of one job.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/keys/key.hpp"
#include "core/keys/passphrase.hpp"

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

  /// At least one.
  const std::vector<Key>& keys() const { return keys_; }

  /// The index of the key of that name, or without one of the only key. Throws an ItemError.
  std::size_t index_for(std::optional<std::string_view> name) const;

  /// Names and fingerprints, for `Operation::identity`.
  std::string identity() const;

 private:
  void add(Key key);
  void add_found(std::vector<Key> found, const std::string& source);
  void add_stems();

  std::vector<Key> keys_;
  std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace gpucrypt
