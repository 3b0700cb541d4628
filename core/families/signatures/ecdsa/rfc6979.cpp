#include "core/families/signatures/ecdsa/rfc6979.hpp"

#include <algorithm>
#include <utility>

namespace gpucrypt {
namespace {

/// The first K is all zeros, whatever the key and the digest.
const Hmac& first_hmac(Hash hash) {
  static const auto* const all = [] {
    auto* made = new std::vector<Hmac>;
    for (const Hash each : kHashes) made->emplace_back(each, ByteView());
    return made;
  }();
  return all->at(static_cast<std::size_t>(hash));
}

}  // namespace

Nonces::Nonces(Hash hash, ByteView key, ByteView digest)
    : hash_(hash), v_{.size = digest_size(hash)}, hmac_(first_hmac(hash)) {
  v_.bytes.fill(1);
  step(0, key, digest);
  step(1, key, digest);
}

void Nonces::draw(int bits, ByteSpan candidate) {
  if (std::exchange(has_drawn_, true)) step(0, {}, {});
  for (ByteSpan rest = candidate; !rest.empty();) {
    advance();
    const std::size_t count = std::min(rest.size(), v_.size);
    std::copy_n(v_.bytes.begin(), count, rest.begin());
    rest = rest.subspan(count);
  }
  const int spare_bits = -bits & 7;
  if (spare_bits == 0) return;
  for (std::size_t i = candidate.size(); i-- > 0;) {
    candidate[i] = ((i > 0 ? candidate[i - 1] << 8 : 0) | candidate[i]) >> spare_bits;
  }
}

void Nonces::advance() { v_ = Hmac(hmac_).update(v_.view()).finish(); }

void Nonces::step(Byte separator, ByteView key, ByteView digest) {
  hmac_.update(v_.view()).update({&separator, 1}).update(key).update(digest);
  hmac_ = Hmac(hash_, hmac_.finish().view());
  advance();
}

}  // namespace gpucrypt
