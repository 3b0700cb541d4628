// The map of SecretFlow's CURVE_25519: a digest is the x of a point of Curve25519 or of its twist.
#pragma once

#include "kernels/curve/montgomery.hpp"
#include "kernels/field/folded_field.hpp"
#include "kernels/map/uniform_bytes.hpp"

namespace gpucrypt {

template <PrimeField F>
class X25519DigestOver : public MontgomeryCurve<F> {
  using Base = MontgomeryCurve<F>;

 public:
  using typename Base::Constants;

  struct Own {
    explicit Own(const Constants& /*curve*/) {}
  };

  GC_HD X25519DigestOver(const Constants& curve, const Own& /*none*/) : Base(curve) {}

  GC_HD auto point_from(const UniformBytes& bytes) const {
    return this->from_affine({this->f.from_limbs(bytes.little_endian_255(0)), {}});
  }
};

class X25519Digest : public X25519DigestOver<Curve25519Field> {
  using X25519DigestOver::X25519DigestOver;
};

}  // namespace gpucrypt
