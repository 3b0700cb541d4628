#include "core/families/hash_to_curve/expander.hpp"

namespace gpucrypt {
namespace {

constexpr std::size_t kMostDstBytes = 255;

std::array<Byte, 1> one_byte(std::size_t value) { return {static_cast<Byte>(value)}; }

}  // namespace

Expander::Expander(const HashSuite& suite, ByteView dst)
    : suite_(suite), tag_(dst.begin(), dst.end()), after_zeros_(suite.hash) {
  if (dst.size() > kMostDstBytes) {
    const Digest digest = Hasher(suite.hash).update(as_bytes("H2C-OVERSIZE-DST-")).update(dst).finish();
    tag_.assign(digest.view().begin(), digest.view().end());
  }
  tag_.push_back(static_cast<Byte>(tag_.size()));
  after_zeros_.update(std::vector<Byte>(block_size(suite.hash)));
}

void Expander::write_seed(ByteView message, ByteSpan seed) const {
  if (suite_.expansion == Expansion::xmd) {
    const std::array<Byte, 3> length_and_zero = {0, static_cast<Byte>(suite_.uniform_bytes), 0};
    copy_to(Hasher(after_zeros_).update(message).update(length_and_zero).update(tag_).finish().view(),
            seed.data());
    return;
  }
  Byte* next = seed.data();
  for (int number = 1; next < seed.data() + suite_.uniform_bytes; ++number) {
    Hasher hasher(suite_.hash);
    if (suite_.expansion == Expansion::numbered_digests) hasher.update(one_byte(number));
    next = copy_to(hasher.update(message).finish().view(), next);
  }
}

SecretBytes Expander::from_seed(ByteView seed) const {
  const std::size_t wanted = suite_.uniform_bytes;
  SecretBytes uniform;
  if (suite_.expansion != Expansion::xmd) append(uniform, seed.first(wanted));
  Digest block{.size = digest_size(suite_.hash)};
  for (int number = 1; uniform.size() < wanted; ++number) {
    for (std::size_t i = 0; i < block.size; ++i) block.bytes[i] ^= seed[i];
    block = Hasher(suite_.hash).update(block.view()).update(one_byte(number)).update(tag_).finish();
    append(uniform, block.view().first(std::min(block.size, wanted - uniform.size())));
  }
  return uniform;
}

SecretBytes Expander::from_message(ByteView message) const {
  SecretBytes seed(kMostSeedBytes);
  write_seed(message, seed);
  return from_seed(seed);
}

}  // namespace gpucrypt
