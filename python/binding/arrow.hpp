// The structures of Arrow's C data and stream interfaces, whose layout its specification fixes.
#pragma once

#include "python/binding/binding.hpp"

namespace binding {

struct ArrowSchema {
  static constexpr const char* kCapsule = "arrow_schema";
  static constexpr std::int64_t kNullable = 2;

  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  static constexpr const char* kCapsule = "arrow_array";

  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowStream {
  static constexpr const char* kCapsule = "arrow_array_stream";

  int (*get_schema)(ArrowStream*, ArrowSchema*);
  int (*get_next)(ArrowStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowStream*);
  void (*release)(ArrowStream*);
  void* private_data;
};

/// Releases the structure too, unless a consumer has moved it away.
template <class Struct>
void destroy(Struct* owned) noexcept {
  if (owned->release != nullptr) owned->release(owned);
  delete owned;
}

template <class Struct>
nb::capsule to_capsule(const Struct& contents) {
  return nb::capsule(new Struct(contents), Struct::kCapsule,
                     [](void* owned) noexcept { destroy(static_cast<Struct*>(owned)); });
}

}  // namespace binding
