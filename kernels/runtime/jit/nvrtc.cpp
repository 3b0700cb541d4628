#include "kernels/runtime/jit/nvrtc.hpp"

#include <cstdlib>

#include "kernels/runtime/gpu.hpp"

namespace gpucrypt::jit {
namespace {

/// nvrtcProgram.
using Handle = void*;

std::vector<std::string> nvrtc_paths() {
  const char* home = std::getenv("CUDA_HOME");
  const std::string toolkit = home != nullptr ? home : "/usr/local/cuda";
  std::vector<std::string> paths;
  for (const std::string& folder : {std::string(), toolkit + "/lib64/", toolkit + "/lib/"}) {
    for (const char* name : {"libnvrtc.so", "libnvrtc.so.13", "libnvrtc.so.12"})
      paths.push_back(folder + name);
  }
  return paths;
}

/// Every NVRTC function returns 0 for success.
template <class... Arguments>
int attempt(const SharedLibrary& library, const char* function, Arguments... arguments) {
  return library.function<int(Arguments...)>(function)(arguments...);
}

template <class... Arguments>
void call(const SharedLibrary& library, const std::string& function, Arguments... arguments) {
  const int result = attempt(library, function.c_str(), arguments...);
  if (result == 0) return;
  throw GpuError(function + " failed: " + library.function<const char*(int)>("nvrtcGetErrorString")(result));
}

/// Reads one of a program's outputs through the pair of functions `getter` and `getter`Size.
std::string fetch(const SharedLibrary& library, const std::string& getter, Handle program) {
  std::size_t size = 0;
  call(library, getter + "Size", program, &size);
  std::string bytes(size, '\0');
  call(library, getter, program, bytes.data());
  return bytes;
}

}  // namespace

Nvrtc::Nvrtc()
    : library_(nvrtc_paths(), "NVRTC is not installed; install the CUDA Toolkit or set CUDA_HOME") {}

std::string Nvrtc::compile(const std::string& source, int architecture) const {
  Handle program = nullptr;
  const char* const* no_headers = nullptr;
  call(library_, "nvrtcCreateProgram", &program, source.c_str(), "source.cu", 0, no_headers, no_headers);
  const auto destroy = [this](Handle* handle) { attempt(library_, "nvrtcDestroyProgram", handle); };
  const std::unique_ptr<Handle, decltype(destroy)> owner(&program, destroy);

  const std::string target = "--gpu-architecture=sm_" + std::to_string(architecture);
  const char* options[] = {target.c_str()};
  if (attempt(library_, "nvrtcCompileProgram", program, 1, options) != 0) {
    const std::string log = fetch(library_, "nvrtcGetProgramLog", program);
    throw GpuError("NVRTC could not compile: " + log.substr(0, log.find('\0')));
  }
  return fetch(library_, "nvrtcGetCUBIN", program);
}

}  // namespace gpucrypt::jit
