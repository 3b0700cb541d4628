// Notices that a file was cut or rewritten while it was read. One that is only appended to, as a log is, is
// fine.
#pragma once

#include "core/plumbing/files/file.hpp"

namespace gpucrypt {

class ChangeWatch {
 public:
  /// `file` must outlive it. Anything but a regular file never counts as changed.
  explicit ChangeWatch(const File& file);

  /// These throw a JobError that names the file.
  void require_unchanged() const;
  [[noreturn]] void refuse() const;

 private:
  /// The first and the last page of what the file had at first.
  SecretBytes ends() const;

  const File& file_;
  struct stat first_;
  SecretBytes first_ends_;
};

}  // namespace gpucrypt
