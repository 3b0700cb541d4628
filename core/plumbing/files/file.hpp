// An open file descriptor. Every failure is a JobError that names the path and the cause.
#pragma once

#include <sys/stat.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

/// Throws "cannot ACTION NAME: " and the reason in errno.
[[noreturn]] void throw_file_error(std::string_view action, std::string_view name);

/// Follows symbolic links. Empty if there is no such file, or no way to it.
std::optional<struct stat> status_of(const std::string& path);

/// The same, where "-" is standard input.
std::optional<struct stat> status_of_input(const std::string& path);

class File {
 public:
  File() = default;

  /// `flags` and `mode` are those of open(2).
  File(const std::string& path, int flags, mode_t mode = 0);

  /// Owns what a system call has just returned, or reports its failure.
  static File adopt(int descriptor, std::string_view name);

  /// A second descriptor for something that is open already.
  static File duplicate(int descriptor, std::string_view name);

  /// "-" is standard input.
  static File for_reading(const std::string& path);

  /// An empty file without a name.
  static File in_memory(std::string_view name);

  File(File&& other) noexcept { *this = std::move(other); }
  File& operator=(File&& other) noexcept;
  ~File();

  int descriptor() const { return descriptor_; }
  const std::string& name() const { return name_; }
  struct stat status() const;
  std::string path_to_reopen() const { return "/proc/self/fd/" + std::to_string(descriptor_); }

  /// For a named pipe that was opened without waiting: waits for its writer, unless the job stops.
  void await_input() const;
  /// Reads at least one byte, or none at the end.
  std::size_t read(ByteSpan bytes);

  /// Fills `bytes` unless the file ends first, and leaves the position alone.
  std::size_t read_at(std::uint64_t offset, ByteSpan bytes) const;

  void write(ByteView bytes);
  void seek(std::uint64_t offset);
  void truncate(std::uint64_t size);
  void set_mode(mode_t mode);
  void flush_to_disk();
  /// The same for all of its file system.
  void flush_file_system();

  /// Allocates the next `bytes` of the file at once, where that makes writing them faster.
  void prepare_to_append(std::uint64_t bytes);

  /// Has the disk start on what was just appended, so that little is left for `flush_to_disk`.
  void start_writing_back(std::uint64_t bytes);
  /// Lets a pipe hold more, so that its ends take turns less often. Harmless on anything else.
  void enlarge_pipe();

  /// Unlike the destructor, reports the write errors that network file systems hold back until now.
  void close();

 private:
  /// Returns if the call that just failed is worth repeating, once the file is ready for `events`.
  void await_retry(std::string_view action, short events) const;
  void await(short events) const;

  int descriptor_ = -1;
  std::string name_;
};

}  // namespace gpucrypt
