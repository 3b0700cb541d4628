#include "core/plumbing/files/file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/magic.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/interruption.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {

void throw_file_error(std::string_view action, std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  throw JobError(fmt::format("cannot {} {}: {}", action, printable(name), cause));
}

std::optional<struct stat> status_of(const std::string& path) {
  struct stat status {};
  return ::stat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

std::optional<struct stat> status_of_input(const std::string& path) {
  if (path != "-") return status_of(path);
  struct stat status {};
  return ::fstat(STDIN_FILENO, &status) == 0 ? std::optional(status) : std::nullopt;
}

File::File(const std::string& path, int flags, mode_t mode) : name_(path) {
  descriptor_ = ::open(path.c_str(), flags | O_CLOEXEC, mode);
  if (descriptor_ < 0) throw_file_error((flags & O_CREAT) != 0 ? "create" : "open", path);
}

File File::adopt(int descriptor, std::string_view name) {
  if (descriptor < 0) throw_file_error("open", name);
  File file;
  file.descriptor_ = descriptor;
  file.name_ = name;
  return file;
}

File File::duplicate(int descriptor, std::string_view name) {
  return adopt(::fcntl(descriptor, F_DUPFD_CLOEXEC, STDERR_FILENO + 1), name);
}

File File::in_memory(std::string_view name) { return adopt(::memfd_create("gpucrypt", MFD_CLOEXEC), name); }

File File::for_reading(const std::string& path) {
  return path == "-" ? duplicate(STDIN_FILENO, "standard input") : File(path, O_RDONLY);
}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(name_, other.name_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

struct stat File::status() const {
  struct stat facts {};
  if (::fstat(descriptor_, &facts) != 0) throw_file_error("examine", name_);
  return facts;
}

void File::await_retry(std::string_view action, short events) const {
  if (errno == EINTR) return;
  if (errno != EAGAIN) throw_file_error(action, name_);
  await(events);
}

void File::await_input() const { await(POLLIN); }

void File::await(short events) const {
  constexpr int kMilliseconds = 50;
  pollfd watched{.fd = descriptor_, .events = events};
  while (::poll(&watched, 1, kMilliseconds) <= 0) {
    if (job_stop.stop_requested()) throw JobError("cancelled");
  }
}

std::size_t File::read(ByteSpan bytes) {
  while (true) {
    const ssize_t count = ::read(descriptor_, bytes.data(), bytes.size());
    if (count >= 0) return count;
    await_retry("read", POLLIN);
  }
}

std::size_t File::read_at(std::uint64_t offset, ByteSpan bytes) const {
  std::size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count = ::pread(descriptor_, &bytes[done], bytes.size() - done, offset + done);
    if (count == 0) break;
    if (count < 0) await_retry("read", POLLIN);
    if (count > 0) done += count;
  }
  return done;
}

void File::write(ByteView bytes) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) await_retry("write", POLLOUT);
    if (count > 0) bytes = bytes.subspan(count);
  }
}

void File::seek(std::uint64_t offset) {
  if (::lseek(descriptor_, static_cast<off_t>(offset), SEEK_SET) < 0) throw_file_error("read", name_);
}

void File::truncate(std::uint64_t size) {
  if (::ftruncate(descriptor_, static_cast<off_t>(size)) != 0) throw_file_error("shorten", name_);
}

void File::set_mode(mode_t mode) {
  if (::fchmod(descriptor_, mode) != 0) throw_file_error("set the mode of", name_);
}

void File::flush_to_disk() {
  if (::fsync(descriptor_) != 0 && errno != EINVAL) throw_file_error("write", name_);
}

void File::flush_file_system() {
  if (::syncfs(descriptor_) != 0) throw_file_error("write to", name_);
}

/// ext4 otherwise accounts for each page as it is written. On tmpfs, allocating first is slower.
void File::prepare_to_append(std::uint64_t bytes) {
  struct statfs system {};
  if (bytes < kMebibyte / 4 || ::fstatfs(descriptor_, &system) != 0 || system.f_type != EXT4_SUPER_MAGIC)
    return;
  ::fallocate(descriptor_, FALLOC_FL_KEEP_SIZE, status().st_size, static_cast<off_t>(bytes));
}

void File::start_writing_back(std::uint64_t bytes) {
  if (bytes >= kMebibyte / 4)
    ::sync_file_range(descriptor_, status().st_size - static_cast<off_t>(bytes), 0, SYNC_FILE_RANGE_WRITE);
}

void File::enlarge_pipe() { ::fcntl(descriptor_, F_SETPIPE_SZ, static_cast<int>(kMebibyte)); }

void File::close() {
  if (::close(std::exchange(descriptor_, -1)) != 0 && errno != EINTR) throw_file_error("write", name_);
}

}  // namespace gpucrypt
