// Writing a file so that nobody sees part of it, and so that it outlasts a power cut.
#pragma once

#include <map>
#include <mutex>

#include "core/plumbing/files/file.hpp"

namespace gpucrypt {

// Every call throws a JobError that names the path and the cause.

/// For "-", or for a device or pipe, which cannot be replaced.
File open_directly(const std::string& path);
/// Writes to standard output, and unlike stdio reports a failure.
void print_text(std::string_view text);

/// The mode for a file that will replace `path`, which is never made readable to more people.
mode_t mode_for(const std::string& path, bool secret);
/// Gives a new file the group of `path`, which it will replace, or else takes its own group's permissions
/// away.
void inherit_group(File& file, const std::string& path);

/// Keeps other jobs from a file or folder until its last descriptor goes, even by kill -9. Returns false if
/// one has it, or has taken its name. A file system without locks gets none.
bool try_lock(const File& file);

void rename_over(const std::string& from, const std::string& to);
/// Puts the names in the folder of `path` on the disk.
void flush_folder_of(const std::string& path);

/// Replaces files, each all at once, and puts them on the disk together. Any thread may use it.
class FileReplacer {
 public:
  /// Writes straight to a device or pipe.
  void replace(const std::string& path, ByteView contents);
  void flush();

 private:
  std::mutex mutex_;
  std::map<dev_t, File> file_systems_;  ///< A file of each that has been written to.
};

/// The same for one file.
void write_file_atomically(const std::string& path, ByteView contents);

/// For the handler of a signal that ends the process: returns once no temporary file is left, and keeps any
/// more from being made.
void await_temporary_files();

}  // namespace gpucrypt
