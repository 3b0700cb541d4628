// What every command that takes keys has.
#pragma once

#include "core/batch/items.hpp"
#include "core/command/option.hpp"
#include "core/keys/key_ring.hpp"

namespace gpucrypt {

/// --key and --passin.
std::vector<Option> key_options();

/// With several keys, it names the item's.
inline constexpr Field kKeyField{Field::kSlots - 1, "key", Type::text};

/// Throws an ItemError.
inline std::size_t key_index(const KeyRing& keys, const Item& item) {
  return keys.index_for(item.text_if_any(kKeyField));
}

}  // namespace gpucrypt
