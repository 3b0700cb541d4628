#include "core/families/hash_to_curve/affine_maps.hpp"

namespace gpucrypt {
namespace {

/// Zero for a divisor of zero, as the RFC's inv0.
Integer ratio(const Integer& above, const Integer& below, const Integer& p) {
  return below % p == 0 ? Integer(0) : residue(above * inverse(residue(below, p), p), p);
}

/// RFC 9380, section 6.6.2.
AffinePoint simplified_swu(const Curve& curve, const Integer& z, const Integer& u) {
  const Integer& p = curve.p;
  const Integer s = residue(z * u * u, p);
  const Integer t = ratio(1, s * s + s, p);
  const Integer x = t == 0 ? ratio(curve.b, z * curve.a, p) : ratio(-curve.b * (1 + t), curve.a, p);
  const bool odd = u % 2 == 1;
  if (const auto point = decompress(curve, x, odd)) return *point;
  return decompress(curve, s * x % p, odd).value_or(AffinePoint{});
}

/// Section 6.6.3, with the isogeny in the form that kernels/map/sswu.hpp derives.
AffinePoint swu_to_secp256k1(const Integer& p, const Integer& u) {
  const Integer a("3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533", 16);
  const auto [x, y] = simplified_swu({.form = Curve::Form::weierstrass, .p = p, .a = a, .b = 1771}, -11, u);
  const Integer over_t = ratio(1, x + ratio(2520, a, p), p);
  const Integer v_term = ratio(a * over_t, 5, p);
  const Integer w_term = 28 * over_t * over_t;
  return {ratio(x + v_term + w_term, 9, p), ratio(y * (1 - (v_term + 2 * w_term) * over_t), 27, p)};
}

/// Sections 6.7.1 and 6.8.2. The y of the Montgomery point is odd just if its x is the first candidate.
AffinePoint elligator2(const Integer& u) {
  static const Curve& montgomery = named_curve(CurveId::x25519);
  const Integer& p = montgomery.p;
  const Integer& a = montgomery.a;
  const auto cubic = [&](const Integer& x) { return residue(((x + a) * x + 1) * x, p); };
  const Integer first = ratio(-a, 1 + 2 * u * u, p);
  const bool is_first = is_square(cubic(first), p);
  const Integer x = is_first ? first : residue(-first - a, p);
  if (x == 0) return {0, 1};
  const Integer y = square_root(cubic(x), p, is_first);
  static const Integer scale = square_root(p - a - 2, p, false);
  return {ratio(scale * x, y, p), ratio(x - 1, x + 1, p)};
}

AffinePoint map_element(const Curve& curve, ByteView bytes) {
  const Integer u = from_octets(bytes) % curve.p;
  if (curve.form == Curve::Form::edwards) return elligator2(u);
  if (curve.a == 0) return swu_to_secp256k1(curve.p, u);
  return simplified_swu(curve, curve.id == CurveId::p256 ? -10 : curve.id == CurveId::p384 ? -12 : -4, u);
}

AffinePoint retry_until_on_curve(const Expander& expander, const Curve& curve, ByteView uniform) {
  for (Integer x = from_octets(uniform) % curve.p;;) {
    if (const auto point = decompress(curve, x, false)) return *point;
    SecretBytes shortest(byte_length(x));
    to_octets(x, shortest);
    x = from_octets(expander.from_message(shortest)) % curve.p;
  }
}

}  // namespace

MaybePoint map_uniform_bytes(const Expander& expander, const Curve& curve, ByteView uniform) {
  const HashSuite::Map map = expander.suite().map;
  if (map == HashSuite::Map::retries) return retry_until_on_curve(expander, curve, uniform);
  if (map == HashSuite::Map::x_coordinate)
    return AffinePoint{from_little_endian(uniform) % power_of_two(255) % curve.p, 0};
  const std::size_t half = uniform.size() / 2;
  MaybePoint sum =
      add_points(curve, map_element(curve, uniform.first(half)), map_element(curve, uniform.last(half)));
  return sum && map == HashSuite::Map::elligator2 ? multiply_point(curve, 8, *sum) : sum;
}

}  // namespace gpucrypt
