// A shared library that is opened at run time, so that the program starts without it.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace gpucrypt {

/// Never closed, since the driver and NVRTC leave threads and exit handlers behind.
class SharedLibrary {
 public:
  /// Opens the first of `paths` that opens. Throws `failure`, with the loader's reason for the first path.
  SharedLibrary(const std::vector<std::string>& paths, const std::string& failure) {
    std::string reason;
    for (const std::string& path : paths) {
      handle_ = dlopen(path.c_str(), RTLD_NOW);
      if (handle_ != nullptr) return;
      if (reason.empty()) reason = dlerror();
    }
    throw std::runtime_error(failure + " (" + reason + ")");
  }

  template <class Signature>
  Signature* function(const char* name) const {
    void* symbol = dlsym(handle_, name);
    if (symbol == nullptr) throw std::runtime_error(std::string("a loaded library has no function ") + name);
    return reinterpret_cast<Signature*>(symbol);
  }

 private:
  void* handle_ = nullptr;
};

}  // namespace gpucrypt
