#include "core/parameters/curves/ristretto.hpp"

#include <sodium.h>

#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/names.hpp"

namespace gpucrypt::ristretto {
namespace {

constexpr std::string_view kGroupName = "ristretto255";

/// libsodium 1.0.18 ignores this bit, which the RFC refuses.
bool has_top_bit(ByteView encoding) { return encoding.back() >= 0x80; }

}  // namespace

const Curve& curve() {
  static const auto* const renamed = [] {
    auto* const copy = new Curve(named_curve(CurveId::ed25519));
    copy->name = kGroupName;
    copy->id = CurveId::other;
    return copy;
  }();
  return *renamed;
}

bool is_named(std::string_view name) {
  return loose_name(name) == kGroupName || loose_name(name) == "ristretto";
}

Encoding generator() {
  Encoding encoding;
  multiply_generator(Encoding{1}, encoding);
  return encoding;
}

bool is_valid(ByteView encoding) {
  return !has_top_bit(encoding) && crypto_core_ristretto255_is_valid_point(encoding.data()) == 1;
}

/// The encoding s stands for y = (1 - s^2) / (1 + s^2) and the even x.
AffinePoint point_of(ByteView encoding) {
  const Integer& p = curve().p;
  const Integer s = from_little_endian(encoding);
  return decompress(curve(), residue((1 - s * s) * inverse(1 + s * s, p), p), false).value_or(AffinePoint{});
}

Encoding from_uniform(ByteView bytes) {
  Encoding encoding;
  crypto_core_ristretto255_from_hash(encoding.data(), bytes.data());
  return encoding;
}

// libsodium also reports a product that is the identity as a failure, once it has written it.

bool multiply(ByteView scalar, ByteView element, ByteSpan product) {
  if (has_top_bit(element)) return false;
  return crypto_scalarmult_ristretto255(product.data(), scalar.data(), element.data()) == 0 ||
         is_valid(element);
}

void multiply_generator(ByteView scalar, ByteSpan product) {
  crypto_scalarmult_ristretto255_base(product.data(), scalar.data());
}

}  // namespace gpucrypt::ristretto
