#include "core/plumbing/files/whole_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>

#include "core/plumbing/files/output_path.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {

namespace {

std::atomic<unsigned> files_written = 0;
std::atomic<int> temporary_files = 0;
std::atomic<bool> process_is_ending = false;

/// Keeps signals from this thread, and `await_temporary_files` from returning on another.
class TemporaryFileScope {
 public:
  TemporaryFileScope() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &earlier_);
    ++temporary_files;
    if (!process_is_ending) return;
    --temporary_files;
    while (true) ::pause();
  }
  TemporaryFileScope(const TemporaryFileScope&) = delete;
  TemporaryFileScope& operator=(const TemporaryFileScope&) = delete;
  ~TemporaryFileScope() {
    --temporary_files;
    pthread_sigmask(SIG_SETMASK, &earlier_, nullptr);
  }

 private:
  sigset_t earlier_;
};

/// Shows `when_written` the temporary file, before that is closed and gets its name.
template <class Visit>
void replace_through(const std::string& path, ByteView contents, Visit when_written) {
  // The temporary name is short, so that it fits wherever the final name does.
  const std::string target = follow_link(path);
  const std::string temporary = std::filesystem::path(target).replace_filename(
      fmt::format(".gpucrypt-{}-{}.partial", ::getpid(), files_written++));
  const TemporaryFileScope scope;
  ::unlink(temporary.c_str());
  const int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
  File file = File::adopt(::open(temporary.c_str(), flags, mode_for(target, false)), path);
  try {
    inherit_group(file, target);
    file.write(contents);
    when_written(file);
    file.close();
    rename_over(temporary, target);
  } catch (const JobError&) {
    ::unlink(temporary.c_str());
    throw;
  }
}

}  // namespace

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

void inherit_group(File& file, const std::string& path) {
  const std::optional<struct stat> earlier = status_of(path);
  if (!earlier || earlier->st_gid == file.status().st_gid) return;
  if (::fchown(file.descriptor(), -1, earlier->st_gid) != 0) file.set_mode(file.status().st_mode & 0600);
}

bool try_lock(const File& file) {
  if (::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  return is_same_file(file.status(), status_of(file.name()));
}

void rename_over(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw_file_error("replace", to);
}

// A folder that may be written but not read cannot be opened, and is left to the system.
void flush_folder_of(const std::string& path) {
  const std::string folder = folder_of(path);
  if (::access(folder.c_str(), R_OK) == 0) File(folder, O_RDONLY | O_DIRECTORY).flush_to_disk();
}

void FileReplacer::replace(const std::string& path, ByteView contents) {
  if (!is_replaceable(path)) return open_directly(path).write(contents);
  replace_through(path, contents, [this](const File& file) {
    const dev_t device = file.status().st_dev;
    const std::scoped_lock lock(mutex_);
    if (!file_systems_.contains(device))
      file_systems_[device] = File::duplicate(file.descriptor(), file.name());
  });
}

void FileReplacer::flush() {
  std::unique_lock lock(mutex_);
  std::map<dev_t, File> written = std::exchange(file_systems_, {});
  for (auto& [device, file] : written) file.flush_file_system();
}

void write_file_atomically(const std::string& path, ByteView contents) {
  if (!is_replaceable(path)) return open_directly(path).write(contents);
  replace_through(path, contents, [](File& file) { file.flush_to_disk(); });
  flush_folder_of(follow_link(path));
}

void await_temporary_files() {
  process_is_ending = true;
  while (temporary_files > 0) ::poll(nullptr, 0, 1);
}

}  // namespace gpucrypt
