// ristretto255 (RFC 9496): a group of prime order, whose elements are the even points of edwards25519 up to
// its points of order four. Its arithmetic is that of the curve; only the ways in and out are its own.
#pragma once

#include "kernels/curve/edwards.hpp"
#include "kernels/field/folded_field.hpp"
#include "kernels/map/maps.hpp"
#include "kernels/map/roots_25519.hpp"
#include "kernels/map/uniform_bytes.hpp"

namespace gpucrypt {

class Ristretto : public CompleteEdwards<OutOfLine<Curve25519Field>> {
  using Roots = Roots25519<Curve25519Field>;

 public:
  using Encoding = Uint<8>;

  struct Own {
    Roots roots;
    alignas(16) Element one_minus_d2;
    alignas(16) Element d_minus_one_squared;
    alignas(16) Element root;          ///< Of -1 - d, the negative one.
    alignas(16) Element inverse_root;  ///< Of the same, the other one.

    explicit Own(const Constants& curve) : roots(Field(curve.field), curve.prime) {
      const Field field(curve.field);
      const Element one = field.one();
      const Element square = negate(field, field.add(one, curve.b));
      one_minus_d2 = field.sub(one, field.sqr(curve.b));
      d_minus_one_squared = field.sqr(field.sub(curve.b, one));
      root = negate(field, roots.of_ratio(field, square, one).value);
      inverse_root = roots.of_ratio(field, one, square).value;
      GC_VERIFY(same_element(field, field.sqr(root), square).reveal());
    }
  };

  /// Twice a point is (e / f, g / h).
  struct Double {
    Element e, f, g, h;
  };

  GC_HD Ristretto(const Constants& curve, const Own& own) : CompleteEdwards(curve), own_(own) {}

  /// Section 4.3.4.
  GC_HD Point point_from(const UniformBytes& bytes) const {
    Point sum = identity();
    GC_ROLLED
    for (int i = 0; i < 2; ++i) {
      const Point point = map(f.from_limbs(bytes.little_endian_255(i)));
      sum = i == 0 ? point : add(sum, point);
    }
    return sum;
  }

  /// Elligator 2 onto the Jacobi quartic, and an isogeny from there.
  GC_HD Point map(const Element& t) const {
    const Element& d = constants.b;
    const Element minus_one = negate(f, f.one());
    const Element r = f.mul(own_.roots.i, f.sqr(t));
    const Element v = f.mul(f.sub(minus_one, f.mul(r, d)), f.add(r, d));
    const auto [root, is_square] = own_.roots.of_ratio(f, f.mul(f.add(r, f.one()), own_.one_minus_d2), v);
    const Element s = choose(is_square, root, negate(f, absolute(f.mul(root, t))));
    const Element c = choose(is_square, minus_one, r);
    const Element n = f.sub(f.mul(f.mul(c, f.sub(r, f.one())), own_.d_minus_one_squared), v);
    const Element s2 = f.sqr(s);
    return from_ratios({f.mul(f.add(s, s), v), f.mul(n, own_.root)},
                       {f.sub(f.one(), s2), f.add(f.one(), s2)});
  }

  /// Section 4.3.1. Returns whether the encoding is valid; if not, the point is the identity.
  GC_HD Mask decode(const Encoding& encoding, Point& point) const {
    const Element s = f.from_limbs(encoding);
    const Element s2 = f.sqr(s);
    const Element u1 = f.tighten(f.sub(f.one(), s2));
    const Element u2 = f.add(f.one(), s2);
    const Element u2_squared = f.sqr(u2);
    const Element v = negate(f, f.add(f.mul(constants.b, f.sqr(u1)), u2_squared));
    const auto [root, is_square] = own_.roots.of_ratio(f, f.one(), f.mul(v, u2_squared));
    const Element over_x = f.mul(root, u2);
    const Point found =
        from_affine({absolute(f.mul(f.add(s, s), over_x)), f.mul(u1, f.mul(f.mul(root, over_x), v))});
    const Mask valid = less(encoding, constants.prime) & ~Mask::from_bit(encoding[0]) & is_square &
                       ~is_negative(found.t) & ~f.is_zero(found.y);
    point = choose(valid, found, identity());
    return valid;
  }

  /// Section 4.3.2.
  GC_HD Encoding encode(const Point& p) const {
    const Element u1 = f.mul(f.add(p.z, p.y), f.sub(p.z, p.y));
    const Element u2 = f.mul(p.x, p.y);
    const Element root = own_.roots.of_ratio(f, f.one(), f.mul(u1, f.sqr(u2))).value;
    const Element first = f.mul(root, u1);
    const Element second = f.mul(root, u2);
    const Element over_z = f.mul(f.mul(first, second), p.t);
    const Mask rotates = is_negative(f.mul(p.t, over_z));
    const Element x = choose(rotates, f.mul(p.y, own_.roots.i), p.x);
    const Element y = choose(rotates, f.mul(p.x, own_.roots.i), p.y);
    const Element factor = choose(rotates, f.mul(first, own_.inverse_root), second);
    return f.to_limbs(absolute(f.mul(factor, f.sub(p.z, negate_by(f.mul(x, over_z), y)))));
  }

  GC_HD Double double_of(const Point& p) const {
    const Element zz = f.sqr(p.z);
    const Element dtt = f.mul(constants.b, f.sqr(p.t));
    return {f.mul(p.x, f.add(p.y, p.y)), f.add(zz, dtt), f.add(f.sqr(p.y), f.sqr(p.x)), f.sub(zz, dtt)};
  }

  /// Zero just for the identity, whose encoding is zero.
  GC_HD Element product_of(const Double& p) const { return f.mul(f.mul(p.e, p.g), f.mul(p.f, p.h)); }

  /// On the curve, h^2 - g^2 = (-1 - d) e^2. So the root that `encode` looks for is a rational function here,
  /// and all that it takes is the inverse of `product_of`, which many points can share.
  GC_HD Encoding encode(const Double& p, const Element& inverse) const {
    const Element eg = f.mul(p.e, p.g);
    const Element over_z = f.mul(eg, inverse);
    const Element over_t = f.mul(f.mul(p.f, p.h), inverse);
    const Mask rotates = is_negative(f.mul(eg, over_z));
    const Element e = choose(rotates, p.g, p.e);
    const Element h = choose(rotates, f.mul(p.f, own_.roots.i), p.h);
    const Element g = negate_by(f.mul(f.mul(h, e), over_z), choose(rotates, negate(f, p.e), p.g));
    const Element factor = choose(rotates, own_.roots.i, own_.inverse_root);
    return f.to_limbs(absolute(f.mul(f.sub(h, g), f.mul(factor, f.mul(g, over_t)))));
  }

 private:
  GC_HD Mask is_negative(const Element& a) const { return Roots::is_negative(f, a); }
  GC_HD Element absolute(const Element& a) const { return Roots::absolute(f, a); }

  /// -a if `sign` is negative, else a.
  GC_HD Element negate_by(const Element& sign, const Element& a) const {
    return Roots::negate_if(f, is_negative(sign), a);
  }

  const Own& own_;
};

GC_HD void run(const Ristretto& group, const DecodeElements& job, const Batch& batch, int item) {
  Ristretto::Point point;
  const Mask valid = group.decode(job.encoded.of(batch, item).number<8>(), point);
  settle(batch, item, Status(select(valid, Limb(Status::unwritten), Limb(point_status::off_curve))));
  job.points.in_scratch(batch, item).put(point);
}

GC_HD void run(const Ristretto& group, const EncodeElements& job, const Batch& batch, int item) {
  job.encoded.of(batch, item).put(group.encode(job.points.in_scratch(batch, item).get<Ristretto::Point>()));
  settle(batch, item, Status::ok);
}

GC_HD void run(const Ristretto& group, const EncodeDoubles& job, const Batch& batch,
               const ItemsOfThread& items) {
  const auto doubled = [&](int i) {
    return group.double_of(job.points.in_scratch(batch, items[i]).get<Ristretto::Point>());
  };
  const auto product = [&](int i) { return group.product_of(doubled(i)); };
  const auto stash = [&](int i) { return job.stash.in_scratch(batch, items[i]); };
  const auto finish = [&](int i, const Ristretto::Element& inverse, Mask is_identity) {
    job.encoded.of(batch, items[i]).put(keep_if(~is_identity, group.encode(doubled(i), inverse)));
    settle(batch, items[i], Status::ok);
  };
  invert_together(group.f, group.constants.prime, items.count, product, stash, finish);
}

GC_HD void run(const Ristretto& /*group*/, const HalveScalars& job, const Batch& batch, int item) {
  job.halves.in_scratch(batch, item)
      .put(halve(job.scalars.of(batch, item).number<8>(), job.order.of(batch, item).number<8>()));
}

}  // namespace gpucrypt
