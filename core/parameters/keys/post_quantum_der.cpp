#include "core/parameters/keys/post_quantum_der.hpp"

#include <algorithm>

namespace gpucrypt {
namespace {

using namespace std::string_view_literals;

/// The contents of each type's OBJECT IDENTIFIER: 2.16.840.1.101.3.4.4.1 to 3, 1.3.6.1.4.1.62253.25722, and
/// 2.16.840.1.101.3.4.3.17 to 19.
constexpr std::array<std::string_view, kPostQuantumTypes.size()> kIdentifiers = {
    "\x60\x86\x48\x01\x65\x03\x04\x04\x01"sv, "\x60\x86\x48\x01\x65\x03\x04\x04\x02"sv,
    "\x60\x86\x48\x01\x65\x03\x04\x04\x03"sv, "\x2b\x06\x01\x04\x01\x83\xe6\x2d\x81\xc8\x7a"sv,
    "\x60\x86\x48\x01\x65\x03\x04\x03\x11"sv, "\x60\x86\x48\x01\x65\x03\x04\x03\x12"sv,
    "\x60\x86\x48\x01\x65\x03\x04\x03\x13"sv};

constexpr Byte kSeedTag = Der::field - Der::constructed;  // [0] IMPLICIT OCTET STRING

ByteView identifier_of(PostQuantumId id) { return as_bytes(kIdentifiers[static_cast<std::size_t>(id)]); }

/// A value whose contents are `parts`, which together have under 128 bytes, or from 256 to 65,535.
SecretBytes der_value(Byte tag, std::initializer_list<ByteView> parts) {
  std::size_t size = 0;
  for (const ByteView part : parts) size += part.size();
  const auto low = static_cast<Byte>(size);
  SecretBytes value =
      size < 0x80 ? SecretBytes{tag, low} : SecretBytes{tag, 0x82, static_cast<Byte>(size >> 8), low};
  for (const ByteView part : parts) append(value, part);
  return value;
}

SecretBytes algorithm_of(PostQuantumId id) {
  return der_value(Der::sequence, {der_value(Der::object_id, {identifier_of(id)})});
}

/// The expanded key; or, from older programs, the seed, or the expanded key and then the public one.
PostQuantumKey read_octets(const PostQuantumType& type, ByteView public_key, ByteView octets) {
  if (octets.size() == type.seed_bytes) return make_post_quantum_key(type, public_key, octets);
  if (octets.size() == type.expanded_bytes + type.public_bytes && type.expanded_bytes != 0 &&
      public_key.empty())
    return make_post_quantum_key(type, octets.last(type.public_bytes), {}, octets.first(type.expanded_bytes));
  return make_post_quantum_key(type, public_key, {}, octets);
}

constexpr Byte kOneZeroByte[] = {0};

}  // namespace

const PostQuantumType* post_quantum_type_named_by(const Der& identifier) {
  for (const PostQuantumType& type : kPostQuantumTypes) {
    if (identifier.tag == Der::object_id && std::ranges::equal(identifier.contents, identifier_of(type.id)))
      return &type;
  }
  return nullptr;
}

ByteView key_info_prefix(PostQuantumId id) {
  static const auto prefixes = [] {
    std::vector<SecretBytes> all;
    for (const PostQuantumType& type : kPostQuantumTypes) {
      all.push_back(public_der({.id = type.id, .public_key = std::vector<Byte>(type.public_bytes)}));
      all.back().resize(all.back().size() - type.public_bytes);
    }
    return all;
  }();
  return prefixes[static_cast<std::size_t>(id)];
}

std::optional<PostQuantumKey> read_post_quantum_private(const PostQuantumType& type, ByteView public_key,
                                                        ByteView private_key) {
  // X-Wing has a bare seed. Before their RFCs the others were bare too, or tagged otherwise; lengths tell
  // which.
  if (private_key.empty()) return std::nullopt;
  if (private_key.size() == type.seed_bytes) return make_post_quantum_key(type, public_key, private_key);
  if (private_key.size() == type.expanded_bytes)
    return make_post_quantum_key(type, public_key, {}, private_key);

  const Der form = Der::first_of(private_key);
  if (form.whole.size() != private_key.size() || form.contents.empty()) return std::nullopt;
  if (form.tag == kSeedTag) return make_post_quantum_key(type, public_key, form.contents);
  if (form.tag == Der::octet_string) return read_octets(type, public_key, form.contents);
  if (!form.starts_with({Der::octet_string, Der::octet_string}) || form[0].contents.empty() ||
      form[1].contents.empty()) {
    return std::nullopt;
  }
  return make_post_quantum_key(type, public_key, form[0].contents, form[1].contents);
}

SecretBytes public_der(const PostQuantumKey& key) {
  return der_value(Der::sequence,
                   {algorithm_of(key.id), der_value(Der::bit_string, {kOneZeroByte, key.public_key})});
}

SecretBytes private_der(const PostQuantumType& type, ByteView seed) {
  const SecretBytes tagged = der_value(kSeedTag, {seed});
  return der_value(Der::sequence,
                   {der_value(Der::integer, {kOneZeroByte}), algorithm_of(type.id),
                    der_value(Der::octet_string, {type.id == PostQuantumId::x_wing ? seed : tagged})});
}

}  // namespace gpucrypt
