#include <pthread.h>

#include <array>

#include "python/binding/binding.hpp"

NB_MODULE(_native, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace binding;
  nb::set_leak_warnings(false);
  // By then no thread can get the GIL, and so none can come in.
  Py_AtExit([] {
    while (threads_in_library > 0) ::usleep(1000);
  });
  ::pthread_atfork(nullptr, nullptr, [] { threads_in_library = 0; });

  module.def("version", gpucrypt_version);
  module.def("commands", gpucrypt_commands);
  module.def("release", [] { in_library(gpucrypt_release); });
  module.def("next_warning", [] {
    std::array<char, 1024> text{};
    return gpucrypt_next_warning(text.data(), text.size()) != 0 ? text_of(text.data()) : nb::none();
  });
  module.attr("HOST") = GPUCRYPT_HOST;
  bind_tables(module);
  bind_dlpack(module);
  bind_chunks(module);
  bind_calls(module);
  bind_psi(module);
  bind_arrow_import(module);
  bind_arrow_export(module);
}
