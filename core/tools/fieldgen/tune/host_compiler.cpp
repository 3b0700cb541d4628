#include "core/tools/fieldgen/tune/host_compiler.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>

#include "core/plumbing/files/whole_file.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt::fieldgen {
namespace {

/// The shell splits CC and CFLAGS into words, as make would. Standard output is kept for the generated code.
constexpr const char* kCompile = R"(exec ${CC:-cc} -O2 $CFLAGS -shared -fPIC -o "$1" "$2" >&2)";

class TemporaryFolder {
 public:
  TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "gpucrypt-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw JobError(fmt::format("cannot create {}: {}; set TMPDIR", path_, std::strerror(errno)));
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file(const char* name) const { return path_ + "/" + name; }

 private:
  std::string path_;
};

bool run_compiler(const std::string& library, const std::string& source) {
  const char* const arguments[] = {"sh", "-c", kCompile, "sh", library.c_str(), source.c_str(), nullptr};
  pid_t child = 0;
  int status = 0;
  return posix_spawn(&child, "/bin/sh", nullptr, nullptr, const_cast<char* const*>(arguments), environ) ==
             0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

}  // namespace

SharedLibrary compile_and_load(const std::string& source) {
  const TemporaryFolder folder;
  const std::string source_path = folder.file("candidate.c");
  const std::string library_path = folder.file("candidate.so");
  write_file_atomically(source_path, as_bytes(source));
  if (!run_compiler(library_path, source_path)) {
    throw JobError("the C compiler failed, and --tune needs it for --target c; check CC and CFLAGS");
  }
  return SharedLibrary({library_path}, "cannot load a compiled candidate; TMPDIR must allow programs to run");
}

}  // namespace gpucrypt::fieldgen
