// Debian and Ubuntu compile libgmp.a for programs, so it can reach `stderr` only at a fixed distance. The
// linker's --wrap=stderr points it at this copy instead.
#include <cstdio>

extern "C" {
extern std::FILE* __real_stderr;
std::FILE* __wrap_stderr = __real_stderr;
}
