// The keys of one job.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/io/record.hpp"
#include "core/keys/key.hpp"

namespace gpucrypt {

class KeyRing {
 public:
  /// Loads files and folders. `passin` is env:VAR, file:PATH or fd:N; if it is empty, an encrypted key
  /// prompts on the terminal. Throws a JobError.
  KeyRing(const std::vector<std::string>& paths, const std::string& passin);

  /// At least one.
  const std::vector<Key>& keys() const { return keys_; }

  /// The index of the key that `record` names, or of the only key. Throws a RecordError.
  std::size_t index_for(const Record& record) const;

  /// Names and fingerprints, for `Operation::identity`.
  std::string identity() const;

 private:
  void add(Key key);

  std::vector<Key> keys_;
  std::map<std::string, std::size_t, std::less<>> indices_;
};

}  // namespace gpucrypt
