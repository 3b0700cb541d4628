// A table of results, and Python objects for those of its items that are asked for.
#include <nanobind/stl/optional.h>

#include <algorithm>
#include <span>
#include <string>

#include "python/binding/binding.hpp"

namespace binding {
namespace {

std::span<const std::uint8_t> bytes_at(const gpucrypt_values& values, std::size_t item) {
  if (values.width != 0) return {values.data + item * values.width, values.width};
  return {values.data + values.offsets[item], values.data + values.offsets[item + 1]};
}

nb::object value_of(const gpucrypt_values& values, std::size_t item, nb::handle from_bytes) {
  if (values.states[item] == GPUCRYPT_ABSENT) return nb::none();
  const std::size_t size = bytes_at(values, item).size();
  const char* const data = reinterpret_cast<const char*>(bytes_at(values, item).data());
  switch (values.type) {
    case GPUCRYPT_TEXT: return nb::str(data, size);
    case GPUCRYPT_BOOLEAN: return nb::bool_(*data != 0);
    case GPUCRYPT_SIGN: return nb::int_(static_cast<int>(static_cast<std::int8_t>(*data)));
    case GPUCRYPT_INTEGER: {
      const nb::object magnitude = from_bytes(nb::bytes(data, size), "big");
      return values.states[item] == GPUCRYPT_NEGATIVE ? -magnitude : magnitude;
    }
    case GPUCRYPT_DOUBLE: return nb::float_(reinterpret_cast<const double*>(values.data)[item]);
    case GPUCRYPT_BYTES: break;
  }
  return nb::bytes(data, size);
}

nb::list read(const Table& table, std::size_t column, std::size_t start, std::size_t stop) {
  const nb::object from_bytes = nb::int_(0).attr("from_bytes");
  const gpucrypt_values& values = table.column(column);
  nb::list objects;
  for (std::size_t item = start; item < std::min(stop, table.size()); ++item)
    objects.append(value_of(values, item, from_bytes));
  return objects;
}

nb::list errors(const Table& table, std::size_t most) {
  const gpucrypt_table* const handle = table.handle.get();
  const std::uint8_t* const statuses = gpucrypt_table_statuses(handle);
  nb::list found;
  for (std::size_t item = 0, left = std::min(most, gpucrypt_table_failures(handle)); left > 0; ++item) {
    if (statuses[item] == 0) continue;
    found.append(nb::make_tuple(text_of(gpucrypt_table_message(handle, item)), item,
                                gpucrypt_status_name(statuses[item])));
    --left;
  }
  return found;
}

/// Nothing if the values differ in width.
std::optional<std::size_t> common_width(const Table& table, std::size_t column) {
  const gpucrypt_values& values = table.column_in_place(column);
  if (values.width != 0 || table.size() == 0) return values.width;
  for (std::size_t item = 1; item < table.size(); ++item) {
    if (values.offsets[item + 1] - values.offsets[item] != values.offsets[1]) return std::nullopt;
  }
  return values.offsets[1];
}

}  // namespace

const gpucrypt_values& Table::column(std::size_t number) const {
  const gpucrypt_values* values = &column_in_place(number);
  if (values->gpu != GPUCRYPT_HOST) values = gpucrypt_table_column(handle.get(), number);
  if (values == nullptr) raise("Error", "the results could not be copied from their GPU");
  return *values;
}

bool Table::has_negatives(std::size_t number) const {
  const gpucrypt_values& values = column_in_place(number);
  return values.type == GPUCRYPT_INTEGER && std::memchr(values.states, GPUCRYPT_NEGATIVE, size()) != nullptr;
}

std::vector<std::int64_t> Table::to_int64(std::size_t number) const {
  const gpucrypt_values& values = column(number);
  std::vector<std::int64_t> integers(size());
  for (std::size_t item = 0; item < size(); ++item) {
    const std::span bytes = bytes_at(values, item);
    const std::size_t high = bytes.size() - std::min(bytes.size(), sizeof(std::int64_t));
    std::uint8_t excess = 0;
    std::uint64_t magnitude = 0;
    for (const std::uint8_t byte : bytes.first(high)) excess |= byte;
    for (const std::uint8_t byte : bytes.subspan(high)) magnitude = magnitude << 8 | byte;
    const bool negative = values.states[item] == GPUCRYPT_NEGATIVE;
    if (excess != 0 || magnitude > std::uint64_t{INT64_MAX} + (negative ? 1 : 0)) {
      raise("Error",
            (values.name + (": item " + std::to_string(item)) +
             " does not fit int64, and bytes cannot hold a negative integer; take the results as a list")
                .c_str());
    }
    integers[item] = static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
  }
  return integers;
}

void bind_tables(nb::module_& module) {
  using Values = gpucrypt_values;
  nb::class_<Values>(module, "Values")
      .def_ro("name", &Values::name)
      .def_ro("width", &Values::width)
      .def_ro("gpu", &Values::gpu)
      .def_ro("absent", &Values::absent)
      .def_ro("zeros_mean_absent", &Values::zeros_mean_absent)
      .def_prop_ro("is_boolean", [](const Values& values) { return values.type == GPUCRYPT_BOOLEAN; })
      .def_prop_ro("is_sign", [](const Values& values) { return values.type == GPUCRYPT_SIGN; })
      .def_prop_ro("is_double", [](const Values& values) { return values.type == GPUCRYPT_DOUBLE; })
      .def_prop_ro("data", [](const Values& values) { return address_of(values.data); });

  nb::class_<Table>(module, "Table")
      .def("__len__", &Table::size)
      .def("columns", [](const Table& table) { return gpucrypt_table_columns(table.handle.get()); })
      .def("column", &Table::column, nb::rv_policy::reference_internal)
      .def("column_in_place", &Table::column_in_place, nb::rv_policy::reference_internal)
      .def("common_width", common_width)
      .def("has_negatives", &Table::has_negatives)
      .def("to_int64",
           [](const Table& table, std::size_t column) {
             const std::vector<std::int64_t> integers = table.to_int64(column);
             return nb::bytearray(integers.data(), integers.size() * sizeof(std::int64_t));
           })
      .def("read", read)
      .def("errors", errors)
      .def("report", [](const Table& table) { return gpucrypt_table_report(table.handle.get()); });
}

}  // namespace binding
