// Keys, chunks and calls.
#include <nanobind/stl/vector.h>

#include "python/binding/binding.hpp"

namespace binding {
namespace {

void check(gpucrypt_error* error) {
  if (error == nullptr) return;
  const std::unique_ptr<gpucrypt_error, decltype(&gpucrypt_error_free)> owner(error, gpucrypt_error_free);
  const nb::object message = text_of(gpucrypt_error_message(error));
  if (const int status = gpucrypt_error_status(error))
    raise("ItemError", message, gpucrypt_error_index(error), gpucrypt_status_name(status));
  raise("Error", message);
}

struct Keys {
  std::shared_ptr<gpucrypt_keys> handle;
};

/// It keeps the GIL, so that the process cannot end, and take OpenSSL down, under a daemon thread.
template <class Function, class... Arguments>
Keys make_keys(Function function, Arguments... arguments) {
  gpucrypt_keys* made = nullptr;
  check(function(arguments..., &made));
  return {{made, gpucrypt_keys_free}};
}

struct Call {
  std::shared_ptr<gpucrypt_call> handle;
};

Table run(Call& call) {
  gpucrypt_table* made = nullptr;
  gpucrypt_error* error = nullptr;
  without_gil([&] { error = gpucrypt_call_run(call.handle.get(), &made); });
  check(error);
  return {{made, gpucrypt_table_free}};
}

/// A chunk of slices that point into a tuple of bytes, strings and None.
struct Slices : gpucrypt_chunk {
  explicit Slices(nb::tuple values)
      : gpucrypt_chunk{.count = values.size(), .layout = GPUCRYPT_SLICES},
        items(std::move(values)),
        slices(count),
        bits((count + 7) / 8) {
    for (std::size_t i = 0; i < count; ++i) {
      const nb::object item = items[i];
      if (item.is_none()) continue;
      slices[i] = slice_of(item);
      bits[i / 8] |= 1 << i % 8;
    }
    index = slices.data();
    validity = bits.data();
  }

  static gpucrypt_slice slice_of(nb::handle item) {
    if (!nb::isinstance<nb::str>(item)) {
      const auto bytes = nb::cast<nb::bytes>(item);
      return {bytes.c_str(), bytes.size()};
    }
    Py_ssize_t size = 0;
    const char* const text = PyUnicode_AsUTF8AndSize(item.ptr(), &size);
    if (text != nullptr) return {text, static_cast<std::size_t>(size)};
    if (PyErr_ExceptionMatches(PyExc_UnicodeEncodeError) == 0) throw nb::python_error();
    PyErr_Clear();
    return {nullptr, 1};
  }

  nb::tuple items;
  std::vector<gpucrypt_slice> slices;
  std::vector<std::uint8_t> bits;
};

/// A chunk of rows whose bytes have a validity bitmap of their own. A row with a null byte is null.
struct WholeRows : gpucrypt_chunk {
  WholeRows(const gpucrypt_chunk& rows, std::uintptr_t byte_validity, std::size_t first_bit)
      : gpucrypt_chunk(rows), bits((count + 7) / 8) {
    const auto* const of_bytes =
        reinterpret_cast<const std::uint8_t*>(byte_validity);  // NOLINT(performance-no-int-to-ptr)
    for (std::size_t i = 0; i < count; ++i) {
      const bool is_whole = (validity == nullptr || are_set(validity, validity_offset + i, 1)) &&
                            are_set(of_bytes, first_bit + i * width, width);
      bits[i / 8] |= static_cast<int>(is_whole) << i % 8;
    }
    validity = bits.data();
    validity_offset = 0;
  }

  static bool are_set(const std::uint8_t* bitmap, std::size_t first, std::size_t length) {
    for (std::size_t bit = first; bit < first + length; bit += bitmap[bit / 8] == 0xFF ? 8 - bit % 8 : 1) {
      if ((bitmap[bit / 8] >> bit % 8 & 1) == 0) return false;
    }
    return true;
  }

  std::vector<std::uint8_t> bits;
};

const char* text_or_null(nb::handle bytes) {
  return bytes.is_none() ? nullptr : nb::cast<nb::bytes>(bytes).c_str();
}

void bind_keys(nb::module_& module) {
  nb::class_<Keys>(module, "Keys")
      .def_static(
          "from_file",
          [](const nb::bytes& path, nb::handle passphrase) {
            return make_keys(gpucrypt_keys_from_file, path.c_str(), text_or_null(passphrase));
          },
          nb::arg(), nb::arg().none())
      .def_static(
          "from_bytes",
          [](const nb::bytes& contents, nb::handle name, nb::handle passphrase) {
            return make_keys(gpucrypt_keys_from_bytes, contents.c_str(), contents.size(), text_or_null(name),
                             text_or_null(passphrase));
          },
          nb::arg(), nb::arg().none(), nb::arg().none())
      .def_static("join",
                  [](const std::vector<Keys>& parts) {
                    std::vector<const gpucrypt_keys*> handles;
                    handles.reserve(parts.size());
                    for (const Keys& part : parts) handles.push_back(part.handle.get());
                    return make_keys(gpucrypt_keys_join, handles.data(), handles.size());
                  })
      .def("describe", [](const Keys& keys) { return gpucrypt_keys_describe(keys.handle.get()); });
}

void bind_chunks(nb::module_& module) {
  using Chunk = gpucrypt_chunk;
  nb::enum_<gpucrypt_layout>(module, "Layout")
      .value("FIXED", GPUCRYPT_FIXED)
      .value("OFFSETS32", GPUCRYPT_OFFSETS32)
      .value("OFFSETS64", GPUCRYPT_OFFSETS64)
      .value("ARROW_VIEWS", GPUCRYPT_ARROW_VIEWS)
      .value("DICTIONARY", GPUCRYPT_DICTIONARY);
  nb::enum_<gpucrypt_order>(module, "Order")
      .value("BIG_ENDIAN", GPUCRYPT_BIG_ENDIAN)
      .value("LITTLE_ENDIAN", GPUCRYPT_LITTLE_ENDIAN)
      .value("SIGNED_LITTLE_ENDIAN", GPUCRYPT_SIGNED_LITTLE_ENDIAN);

  nb::class_<Chunk> chunk(module, "Chunk");
  chunk.def(nb::init<std::size_t, gpucrypt_layout>())
      .def_ro("count", &Chunk::count)
      .def_rw("order", &Chunk::order)
      .def_rw("width", &Chunk::width)
      .def_rw("stride", &Chunk::stride)
      .def_rw("validity_offset", &Chunk::validity_offset)
      .def_prop_ro("address", [](const Chunk& self) { return address_of(&self); });
  const auto def_address = [&]<class Pointer>(const char* name, Pointer Chunk::*member) {
    chunk.def_prop_rw(
        name, [member](const Chunk& self) { return address_of(self.*member); },
        [member](Chunk& self, std::uintptr_t address) {
          self.*member = reinterpret_cast<Pointer>(address);  // NOLINT(performance-no-int-to-ptr)
        });
  };
  def_address("data", &Chunk::data);
  def_address("index", &Chunk::index);
  def_address("validity", &Chunk::validity);
  nb::class_<Slices, Chunk>(module, "Slices").def(nb::init<nb::tuple>());
  nb::class_<WholeRows, Chunk>(module, "WholeRows")
      .def(nb::init<const Chunk&, std::uintptr_t, std::size_t>());
}

}  // namespace

void bind_calls(nb::module_& module) {
  bind_keys(module);
  bind_chunks(module);
  nb::class_<Call>(module, "Call")
      .def("__init__",
           [](Call* call, const char* command) {
             gpucrypt_call* made = nullptr;
             check(gpucrypt_call_new(command, &made));
             new (call) Call{{made, gpucrypt_call_free}};
           })
      .def("set_text",
           [](Call& call, const char* name, const nb::bytes& value) {
             check(gpucrypt_call_set_text(call.handle.get(), name, value.c_str()));
           })
      .def("set_bytes",
           [](Call& call, const char* name, const nb::bytes& value) {
             check(gpucrypt_call_set_bytes(call.handle.get(), name, value.c_str(), value.size()));
           })
      .def("set_keys",
           [](Call& call, const char* name, const Keys& keys) {
             check(gpucrypt_call_set_keys(call.handle.get(), name, keys.handle.get()));
           })
      .def("add_chunk",
           [](Call& call, const char* name, const gpucrypt_chunk& chunk) {
             check(gpucrypt_call_add_chunk(call.handle.get(), name, &chunk));
           })
      .def("run", run)
      .def("cancel", [](Call& call) { gpucrypt_call_cancel(call.handle.get()); })
      .def("progress", [](const Call& call) { return gpucrypt_call_progress(call.handle.get()); });
}

}  // namespace binding
