// The private folder in which a party keeps what its later steps need. Every failure is a JobError.
#pragma once

#include "core/families/psi/party.hpp"
#include "core/plumbing/files/file.hpp"

namespace gpucrypt::cli {

struct PartyState {
  psi::Party party;
  Arguments::Values table_options;  ///< Those that say where the table is and how to read it.
  Checksum::Value table_checksum;
};

class StateFolder {
 public:
  explicit StateFolder(const std::string& path);

  const std::string& path() const { return path_; }
  std::string file_for(psi::Contents contents) const;
  /// Itself and all that it may come to hold, which no output may replace.
  std::vector<std::string> paths() const;

  PartyState load() const;

 private:
  std::string path_;
};

/// One that gets its name only when it is whole, so that a run that is killed leaves the name free.
class NewStateFolder {
 public:
  /// Refuses a name that is taken, and removes what a killed run has left.
  explicit NewStateFolder(const StateFolder& wanted);
  NewStateFolder(const NewStateFolder&) = delete;
  NewStateFolder& operator=(const NewStateFolder&) = delete;
  ~NewStateFolder();

  void write(const PartyState& state, std::span<const psi::Place> places) const;
  void commit();

 private:
  /// Returns false, with errno, if it cannot. Files that are not ours stay.
  bool remove() const;
  File lock() const;

  std::string final_path_;
  StateFolder partial_;
  File lock_;
  bool is_committed_ = false;
};

}  // namespace gpucrypt::cli
