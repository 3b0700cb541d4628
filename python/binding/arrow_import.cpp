// Opens Arrow's capsules, so that Python can see where their buffers lie.
#include "python/binding/arrow.hpp"

namespace binding {
namespace {

template <class Struct>
Struct& inside(nb::handle capsule) {
  auto* const contents = static_cast<Struct*>(PyCapsule_GetPointer(capsule.ptr(), Struct::kCapsule));
  if (contents == nullptr) throw nb::python_error();
  if (contents->release == nullptr) throw nb::value_error("the Arrow capsule has been used up");
  return *contents;
}

/// Metadata is a count, and then names and values in turn, each after its length.
nb::dict metadata_of(const ArrowSchema& schema) {
  const char* next = schema.metadata;
  const auto number = [&] {
    std::int32_t value = 0;
    std::memcpy(&value, std::exchange(next, next + sizeof value), sizeof value);
    return value;
  };
  const auto bytes = [&] {
    const std::int32_t size = number();
    return nb::bytes(std::exchange(next, next + size), size);
  };
  nb::dict metadata;
  for (std::int32_t left = next != nullptr ? number() : 0; left > 0; --left) {
    const nb::bytes name = bytes();
    metadata[name] = bytes();
  }
  return metadata;
}

nb::object describe(const ArrowSchema& schema, const ArrowArray& array, nb::handle make) {
  if (schema.n_children != array.n_children ||
      (schema.dictionary == nullptr) != (array.dictionary == nullptr))
    throw nb::value_error("the Arrow array does not fit its schema");
  nb::list buffers;
  for (std::int64_t i = 0; i < array.n_buffers; ++i) buffers.append(address_of(array.buffers[i]));
  nb::list children;
  for (std::int64_t i = 0; i < array.n_children; ++i)
    children.append(describe(*schema.children[i], *array.children[i], make));
  return make(
      schema.format, metadata_of(schema), array.length, array.offset, array.null_count, buffers,
      address_of(array.buffers), children,
      array.dictionary != nullptr ? describe(*schema.dictionary, *array.dictionary, make) : nb::none());
}

/// None at the end of the stream. The producer may need the GIL on a thread of its own.
template <class Struct>
nb::object pull(ArrowStream& stream, int (*get)(ArrowStream*, Struct*)) {
  Struct contents{};
  int status = 0;
  without_gil([&] { status = get(&stream, &contents); });
  if (status != 0) {
    const char* const message = stream.get_last_error(&stream);
    throw nb::value_error(message != nullptr ? message : "the Arrow stream has failed");
  }
  return contents.release != nullptr ? nb::object(to_capsule(contents)) : nb::none();
}

}  // namespace

void bind_arrow_import(nb::module_& module) {
  module.def("describe_arrow", [](nb::handle schema, nb::handle array, nb::handle make) {
    return describe(inside<ArrowSchema>(schema), inside<ArrowArray>(array), make);
  });
  module.def("stream_schema", [](nb::handle capsule) {
    auto& stream = inside<ArrowStream>(capsule);
    return pull(stream, stream.get_schema);
  });
  module.def("stream_next", [](nb::handle capsule) {
    auto& stream = inside<ArrowStream>(capsule);
    return pull(stream, stream.get_next);
  });
}

}  // namespace binding
