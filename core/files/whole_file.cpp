#include "core/files/whole_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>

#include "core/files/output_path.hpp"
#include "core/support/error.hpp"

namespace gpucrypt {

File open_directly(const std::string& path) {
  if (path == "-" || path == "/dev/stdout") return File::duplicate(STDOUT_FILENO, "standard output");
  if (path == "/dev/stderr") return File::duplicate(STDERR_FILENO, "standard error");
  return File(path, O_WRONLY | O_APPEND);
}

void print_text(std::string_view text) { open_directly("-").write(as_bytes(text)); }

mode_t mode_for(const std::string& path, bool secret) {
  if (secret) return 0600;
  const std::optional<struct stat> status = status_of(path);
  return status ? (status->st_mode & 0666) | 0600 : 0666;
}

void rename_over(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw_file_error("replace", to);
}

// A folder that may be written but not read cannot be opened, and is left to the system.
void flush_folder_of(const std::string& path) {
  const std::string folder = folder_of(path);
  if (::access(folder.c_str(), R_OK) == 0) File(folder, O_RDONLY | O_DIRECTORY).flush_to_disk();
}

void write_file_atomically(const std::string& path, ByteView contents) {
  if (!is_replaceable(path)) return open_directly(path).write(contents);

  // The temporary name is short, so that it fits wherever the final name does.
  static std::atomic<unsigned> files_written = 0;
  const std::string target = follow_link(path);
  const std::string temporary = std::filesystem::path(target).replace_filename(
      fmt::format(".gpucrypt-{}-{}.partial", ::getpid(), files_written++));
  ::unlink(temporary.c_str());
  const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  File file = File::adopt(::open(temporary.c_str(), flags, mode_for(target, false)), path);
  try {
    file.write(contents);
    file.close();
    rename_over(temporary, target);
  } catch (const JobError&) {
    ::unlink(temporary.c_str());
    throw;
  }
}

}  // namespace gpucrypt
