#include "core/plumbing/support/checksum.hpp"

#include <xxhash.h>

#include <bit>

namespace gpucrypt {

Checksum::Checksum() : state_(XXH3_createState(), XXH3_freeState) {
  if (XXH3_128bits_reset(state_.get()) != XXH_OK) throw std::bad_alloc();
}

Checksum& Checksum::add(ByteView bytes) {
  if (!bytes.empty()) XXH3_128bits_update(state_.get(), bytes.data(), bytes.size());
  return *this;
}

Checksum::Value Checksum::value() const {
  XXH128_canonical_t canonical;
  XXH128_canonicalFromHash(&canonical, XXH3_128bits_digest(state_.get()));
  return std::bit_cast<Value>(canonical);
}

}  // namespace gpucrypt
