#include "core/plumbing/files/change_watch.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt {

ChangeWatch::ChangeWatch(const File& file) : file_(file), first_(file.status()), first_ends_(ends()) {}

SecretBytes ChangeWatch::ends() const {
  if (!S_ISREG(first_.st_mode)) return {};
  const std::size_t page = std::min<std::size_t>(first_.st_size, 4096);
  SecretBytes bytes(2 * page, 0);
  file_.read_at(0, ByteSpan(bytes).first(page));
  file_.read_at(first_.st_size - page, ByteSpan(bytes).last(page));
  return bytes;
}

void ChangeWatch::require_unchanged() const {
  if (first_ends_.empty()) return;
  const struct stat now = file_.status();
  const bool written =
      now.st_mtim.tv_sec != first_.st_mtim.tv_sec || now.st_mtim.tv_nsec != first_.st_mtim.tv_nsec;
  if (now.st_size < first_.st_size || (written && now.st_size == first_.st_size) || ends() != first_ends_)
    refuse();
}

void ChangeWatch::refuse() const {
  throw JobError(
      fmt::format("{} changed while it was read, so the results may not be whole; run the job again",
                  printable(file_.name())));
}

}  // namespace gpucrypt
