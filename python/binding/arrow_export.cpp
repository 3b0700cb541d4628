// Columns of a table as one Arrow array: the column itself, or a struct of several. Only bitmaps are new,
// and the int64 that stands for integers of which some are negative.
#include <nanobind/stl/vector.h>

#include <cerrno>
#include <string>

#include "python/binding/arrow.hpp"

namespace binding {
namespace {

using Columns = std::vector<std::size_t>;
using Bitmap = std::vector<std::uint8_t>;

/// What an exported structure points to.
template <class Struct>
struct Held {
  Held() = default;
  Held(const Held&) = delete;
  Held& operator=(const Held&) = delete;
  ~Held() {
    for (Struct* child : children) destroy(child);
  }

  std::vector<Struct*> children;
  Table table;
  std::string format;
  Bitmap validity;
  Bitmap booleans;
  std::vector<std::int64_t> integers;
  std::vector<const void*> buffers;
};

template <class Struct, class Private>
Struct owning(Struct exported, std::unique_ptr<Private> held) {
  exported.private_data = held.release();
  exported.release = [](Struct* self) {
    delete static_cast<Private*>(self->private_data);
    self->release = nullptr;
  };
  return exported;
}

Bitmap where_not(const std::uint8_t* bytes, std::size_t count, std::uint8_t unwanted) {
  Bitmap bits(count / 8 + 1);
  for (std::size_t i = 0; i < count; ++i) bits[i / 8] |= static_cast<int>(bytes[i] != unwanted) << i % 8;
  return bits;
}

std::string format_of(const gpucrypt_values& values) {
  switch (values.type) {
    case GPUCRYPT_BOOLEAN: return "b";
    case GPUCRYPT_SIGN: return "c";
    case GPUCRYPT_DOUBLE: return "g";
    default: break;
  }
  if (values.width != 0) return "w:" + std::to_string(values.width);
  return values.type == GPUCRYPT_TEXT ? "U" : "Z";
}

ArrowSchema schema_of(const Table& table, const Columns& columns) {
  auto held = std::make_unique<Held<ArrowSchema>>();
  held->table = table;
  const gpucrypt_values& first = table.column(columns.at(0));
  const bool several = columns.size() > 1;
  held->format = several ? "+s" : table.has_negatives(columns[0]) ? "l" : format_of(first);
  for (std::size_t i = 0; several && i < columns.size(); ++i)
    held->children.push_back(new ArrowSchema(schema_of(table, {columns[i]})));
  const ArrowSchema schema{.format = held->format.c_str(),
                           .name = several ? "" : first.name,
                           .flags = ArrowSchema::kNullable,
                           .n_children = std::ssize(held->children),
                           .children = held->children.data()};
  return owning(schema, std::move(held));
}

ArrowArray array_of(const Table& table, const Columns& columns) {
  auto held = std::make_unique<Held<ArrowArray>>();
  held->table = table;
  const gpucrypt_values& first = table.column(columns.at(0));
  if (first.absent > 0) held->validity = where_not(first.states, table.size(), GPUCRYPT_ABSENT);
  held->buffers = {first.absent > 0 ? held->validity.data() : nullptr};
  if (columns.size() > 1) {
    for (const std::size_t column : columns)
      held->children.push_back(new ArrowArray(array_of(table, {column})));
  } else if (first.type == GPUCRYPT_BOOLEAN) {
    held->booleans = where_not(first.data, table.size(), 0);
    held->buffers.push_back(held->booleans.data());
  } else if (table.has_negatives(columns[0])) {
    held->integers = table.to_int64(columns[0]);
    held->buffers.push_back(held->integers.data());
  } else {
    if (first.width == 0) held->buffers.push_back(first.offsets);
    held->buffers.push_back(first.data);
  }
  const ArrowArray array{.length = static_cast<std::int64_t>(table.size()),
                         .null_count = static_cast<std::int64_t>(first.absent),
                         .n_buffers = std::ssize(held->buffers),
                         .n_children = std::ssize(held->children),
                         .buffers = held->buffers.data(),
                         .children = held->children.data()};
  return owning(array, std::move(held));
}

/// A stream of that one array.
struct Source {
  Source(Table its_table, Columns its_columns)
      : table(std::move(its_table)), columns(std::move(its_columns)), array(array_of(table, columns)) {}
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  ~Source() {
    if (array.release != nullptr) array.release(&array);
  }

  Table table;
  Columns columns;
  ArrowArray array;  ///< Made beforehand, since that may raise. Empty once it has been taken.
};

template <class Struct>
int produce(ArrowStream* stream, Struct* out) noexcept try {
  Source& source = *static_cast<Source*>(stream->private_data);
  if constexpr (std::is_same_v<Struct, ArrowSchema>) {
    *out = schema_of(source.table, source.columns);
  } else {
    *out = std::exchange(source.array, ArrowArray{});
  }
  return 0;
} catch (const std::bad_alloc&) {
  return ENOMEM;
}

ArrowStream stream_of(const Table& table, const Columns& columns) {
  return owning(
      ArrowStream{produce<ArrowSchema>, produce<ArrowArray>, [](ArrowStream*) { return "out of memory"; }},
      std::make_unique<Source>(table, columns));
}

}  // namespace

void bind_arrow_export(nb::module_& module) {
  module.def("export_schema", [](const Table& table, const Columns& columns) {
    return to_capsule(schema_of(table, columns));
  });
  module.def("export_array",
             [](const Table& table, const Columns& columns) { return to_capsule(array_of(table, columns)); });
  module.def("export_stream", [](const Table& table, const Columns& columns) {
    return to_capsule(stream_of(table, columns));
  });
}

}  // namespace binding
