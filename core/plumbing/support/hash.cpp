#include "core/plumbing/support/hash.hpp"

#include <fmt/format.h>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/names.hpp"

namespace gpucrypt {
namespace {

struct HashNames {
  std::string_view usual;
  std::string_view alias;
};

constexpr HashNames kHashNames[] = {{"sha1", "sha1"},      {"sha224", "sha2224"}, {"sha256", "sha2256"},
                                    {"sha384", "sha2384"}, {"sha512", "sha2512"}, {"keccak256", "keccak256"}};

const HashNames& names_of(Hash hash) { return kHashNames[static_cast<int>(hash)]; }

}  // namespace

Hash parse_hash(std::string_view name) {
  const std::string loose = loose_name(name);
  for (const Hash hash : kHashes) {
    if (loose == names_of(hash).usual || loose == names_of(hash).alias) return hash;
  }
  throw JobError(fmt::format("unknown hash '{}'; use sha1, sha224, sha256, sha384 or sha512", name));
}

std::string_view name_of(Hash hash) { return names_of(hash).usual; }

}  // namespace gpucrypt
