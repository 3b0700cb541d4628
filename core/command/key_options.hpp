// What every command that takes keys has.
#pragma once

#include "core/batch/items.hpp"
#include "core/command/arguments.hpp"
#include "core/command/option.hpp"
#include "core/parameters/keys/key_ring.hpp"

namespace gpucrypt {

/// --key and --passin.
std::vector<Option> key_options();

/// --allow-weak-keys.
Option weak_keys_option();
/// True for an RSA key that is too short to rely on, unless that option is given.
bool is_too_weak(const Key& key, const Arguments& arguments);
/// Throws a JobError for such a key.
void refuse_weak_key(const Key& key, const Arguments& arguments);

/// With several keys, it names the item's.
inline constexpr Field kKeyField{
    .slot = Field::kSlots - 1, .name = "key", .type = Type::text, .may_be_blank = true};

/// Throws an ItemError.
inline std::size_t key_index(const KeyRing& keys, const Item& item) {
  return keys.index_for(item.text_if_any(kKeyField));
}

}  // namespace gpucrypt
