// Chunks, and those kinds of them that own their values, their index or their bitmap.
#include <nanobind/stl/optional.h>

#include <algorithm>
#include <span>
#include <vector>

#include "python/binding/binding.hpp"

namespace binding {
namespace {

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

/// A chunk of little-endian integers, side by side in one bytes object.
struct Rows : gpucrypt_chunk {
  Rows(nb::bytes all, std::size_t row_bytes)
      : gpucrypt_chunk{.count = all.size() / row_bytes, .layout = GPUCRYPT_FIXED}, bytes(std::move(all)) {
    order = GPUCRYPT_LITTLE_ENDIAN;
    data = bytes.c_str();
    width = row_bytes;
    stride = static_cast<std::ptrdiff_t>(row_bytes);
  }

  nb::bytes bytes;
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

/// The bytes of its longest value, for the layouts of lists and of NumPy.
std::optional<std::size_t> longest_in(const gpucrypt_chunk& chunk) {
  if (chunk.layout == GPUCRYPT_FIXED) return chunk.width;
  if (chunk.layout != GPUCRYPT_SLICES || chunk.count == 0) return std::nullopt;
  const std::span slices(static_cast<const gpucrypt_slice*>(chunk.index), chunk.count);
  return std::ranges::max(slices, {}, &gpucrypt_slice::size).size;
}

}  // namespace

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
      .value("SIGNED_LITTLE_ENDIAN", GPUCRYPT_SIGNED_LITTLE_ENDIAN)
      .value("FLOATING", GPUCRYPT_FLOATING)
      .value("DECIMAL_TEXT", GPUCRYPT_DECIMAL_TEXT);

  nb::class_<Chunk> chunk(module, "Chunk");
  chunk.def(nb::init<std::size_t, gpucrypt_layout>())
      .def_ro("count", &Chunk::count)
      .def_rw("order", &Chunk::order)
      .def_rw("width", &Chunk::width)
      .def_rw("stride", &Chunk::stride)
      .def_rw("validity_offset", &Chunk::validity_offset)
      .def("longest", longest_in)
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
  nb::class_<Rows, Chunk>(module, "Rows").def(nb::init<nb::bytes, std::size_t>());
  nb::class_<WholeRows, Chunk>(module, "WholeRows")
      .def(nb::init<const Chunk&, std::uintptr_t, std::size_t>());
}

}  // namespace binding
