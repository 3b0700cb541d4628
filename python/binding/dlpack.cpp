// Arrays on a GPU, in and out, as DLPack's capsules.
#include <nanobind/ndarray.h>
#include <nanobind/stl/vector.h>

#include "python/binding/binding.hpp"

namespace binding {
namespace {

/// Keeps what it was lent.
struct GpuArray {
  nb::ndarray<nb::ro> array;
};

std::vector<std::int64_t> shape_of(const GpuArray& lent) {
  return {lent.array.shape_ptr(), lent.array.shape_ptr() + lent.array.ndim()};
}

std::vector<std::int64_t> strides_in_bytes(const GpuArray& lent) {
  std::vector<std::int64_t> strides(lent.array.stride_ptr(), lent.array.stride_ptr() + lent.array.ndim());
  for (std::int64_t& stride : strides) stride *= static_cast<std::int64_t>(lent.array.itemsize());
  return strides;
}

/// As NumPy names them, for integers.
const char* kind_of(const GpuArray& lent) {
  if (lent.array.dtype().lanes != 1 || lent.array.dtype().bits % 8 != 0) return "other";
  switch (static_cast<nb::dlpack::dtype_code>(lent.array.dtype().code)) {
    case nb::dlpack::dtype_code::Int: return "int";
    case nb::dlpack::dtype_code::UInt: return "uint";
    case nb::dlpack::dtype_code::Float: return "float";
    default: return "other";
  }
}

nb::dlpack::dtype element_type(gpucrypt_type type) {
  switch (type) {
    case GPUCRYPT_BOOLEAN: return nb::dtype<bool>();
    case GPUCRYPT_SIGN: return nb::dtype<std::int8_t>();
    case GPUCRYPT_DOUBLE: return nb::dtype<double>();
    default: return nb::dtype<std::uint8_t>();
  }
}

/// A row of `width` bytes for each item, from `start` in a column's value on; or one verdict, sign or double.
nb::object lend_rows(nb::handle table, std::size_t column, std::size_t start, std::size_t width) {
  const Table& owner = nb::cast<const Table&>(table);
  const gpucrypt_values& values = owner.column_in_place(column);
  const std::size_t shape[] = {owner.size(), width};
  const nb::dlpack::dtype type = element_type(values.type);
  const std::int64_t strides[] = {static_cast<std::int64_t>(values.stride) / (type.bits / 8), 1};
  return nb::cast(nb::ndarray<nb::array_api>(const_cast<std::uint8_t*>(values.data) + start,
                                             type == nb::dtype<std::uint8_t>() ? 2 : 1, shape, table, strides,
                                             type, nb::device::cuda::value, values.gpu));
}

}  // namespace

void bind_dlpack(nb::module_& module) {
  nb::class_<GpuArray>(module, "GpuArray")
      .def(nb::init<nb::ndarray<nb::ro>>())
      .def_prop_ro("address", [](const GpuArray& lent) { return address_of(lent.array.data()); })
      .def_prop_ro("item_bytes", [](const GpuArray& lent) { return lent.array.itemsize(); })
      .def_prop_ro("kind", kind_of)
      .def_prop_ro("shape", shape_of)
      .def_prop_ro("strides", strides_in_bytes);
  module.def("lend_rows", lend_rows);
}

}  // namespace binding
