#include "core/formats/output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <filesystem>

#include "core/files/output_path.hpp"
#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/text/escaping.hpp"

namespace gpucrypt {
namespace {

/// A shorter job is quicker to run again after a power cut than to make every one wait for the disk.
constexpr std::chrono::seconds kWorthFlushing{60};

File open_directly(const std::string& path) {
  if (path == "-" || path == "/dev/stdout") return File::duplicate(STDOUT_FILENO, "standard output");
  if (path == "/dev/stderr") return File::duplicate(STDERR_FILENO, "standard error");
  return File(path, O_WRONLY | O_APPEND);
}

/// A file that is replaced is never made readable to more people.
mode_t mode_for(const std::string& path, bool secret) {
  if (secret) return 0600;
  const std::optional<struct stat> status = status_of(path);
  return status ? (status->st_mode & 0666) | 0600 : 0666;
}

void remove_if_present(const std::string& path) {
  if (::unlink(path.c_str()) != 0 && errno != ENOENT) throw_file_error("remove", path);
}

void rename_over(const std::string& from, const std::string& to) {
  if (::rename(from.c_str(), to.c_str()) != 0) throw_file_error("replace", to);
}

/// The lock goes with the last descriptor, even after kill -9. A file system without locks gets none.
File locked(File file) {
  if (::flock(file.descriptor(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw JobError(fmt::format("another job is writing {}; wait for it, or choose another output",
                               printable(file.name())));
  }
  return file;
}

struct Lines {
  std::uint64_t count = 0;
  std::uint64_t bytes = 0;
};

/// Up to `most` whole lines. Stops at a NUL, which is what blocks lost in a power cut read as.
Lines measure_lines(const File& file, std::uint64_t most) {
  Lines lines;
  SecretBytes buffer(kMebibyte / 4);
  for (std::uint64_t offset = 0;; offset += buffer.size()) {
    std::string_view text = as_text(ByteView(buffer).first(file.read_at(offset, buffer)));
    text = text.substr(0, text.find('\0'));
    for (std::size_t i = text.find('\n'); i < text.size() && lines.count < most; i = text.find('\n', i + 1)) {
      lines = {lines.count + 1, offset + i + 1};
    }
    if (text.size() < buffer.size() || lines.count == most) return lines;
  }
}

}  // namespace

Output::Output(const OutputOptions& options) {
  require_writable(options.path);
  if (!is_replaceable(options.path)) {
    if (options.resume) throw JobError("--resume needs a regular file as output; give -o FILE");
    file_ = open_directly(options.path);
    file_.enlarge_pipe();
    return;
  }
  final_path_ = follow_link(options.path);
  const std::optional<JobStamp> stamp = stamp_job(options.input_path, options.identity);
  if (options.resume && !stamp) {
    throw JobError("--resume needs a regular file as input, since a pipe cannot be read again");
  }
  const std::optional<struct stat> partial = status_of(partial_path(final_path_));
  if (options.resume && stamp && partial && partial->st_size > 0) {
    resume(*stamp, options.secret);
  } else {
    start_afresh(stamp, options.secret);
  }
}

/// In this order, results never lie beside the sidecar of another job.
void Output::start_afresh(const std::optional<JobStamp>& stamp, bool secret) {
  const std::string partial = partial_path(final_path_);
  File earlier;
  if (status_of(partial)) earlier = locked(File(partial, O_RDONLY | O_NONBLOCK));
  remove_if_present(partial);
  file_ = locked(File(partial, O_WRONLY | O_CREAT | O_EXCL, mode_for(final_path_, secret)));
  remove_if_present(sidecar_path(final_path_));
  if (stamp) sidecar_ = Sidecar::create(sidecar_path(final_path_), *stamp);
}

void Output::resume(const JobStamp& stamp, bool secret) {
  file_ = locked(File(partial_path(final_path_), O_RDWR | O_APPEND | O_NOFOLLOW));
  sidecar_ = Sidecar::reopen(sidecar_path(final_path_), stamp);
  if (secret) file_.set_mode(0600);

  Lines lines = measure_lines(file_, UINT64_MAX);
  resumed_ = sidecar_->tally_of(lines.count);
  if (resumed_.records < lines.count) lines = measure_lines(file_, resumed_.records);
  file_.truncate(lines.bytes);
  sidecar_->forget_after(resumed_.records);
  records_ = resumed_.records;
}

void Output::write(ByteView lines, Tally tally) {
  try {
    if (sidecar_) sidecar_->note(records_, tally);
    if (!final_path_.empty()) file_.prepare_to_append(lines.size());
    file_.write(lines);
    records_ += tally.records;
  } catch (const JobError& error) {
    if (!sidecar_) throw;
    throw JobError(fmt::format("{}; once that is put right, go on with --resume", error.what()));
  }
}

void Output::commit() {
  if (final_path_.empty()) return;
  if (resumed_.records > 0 || std::chrono::steady_clock::now() - opened_ > kWorthFlushing)
    file_.flush_to_disk();
  const File lock_holder = File::duplicate(file_.descriptor(), file_.name());
  file_.close();
  rename_over(partial_path(final_path_), final_path_);
  remove_if_present(sidecar_path(final_path_));
}

void print_text(std::string_view text) { open_directly("-").write(as_bytes(text)); }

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
