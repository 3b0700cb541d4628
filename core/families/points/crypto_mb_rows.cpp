#include "core/families/points/crypto_mb_rows.hpp"

#include <fmt/format.h>

#include "core/engine/lane_routine.hpp"
#include "core/families/points/library.hpp"
#include "core/parameters/curves/crypto_mb_curves.hpp"
#include "core/parameters/curves/secret_scalars.hpp"

namespace gpucrypt {
namespace {

/// The library's field elements are not fully reduced, and it is known to miss that an addition is a
/// doubling. So each product leaves only if it satisfies the curve's equation, which key agreement pays for
/// with a second multiplication. Its X25519 has wrong results of the same kind and no such check, so it is
/// not used.
class NistLanes : public LaneRoutine {
 public:
  explicit NistLanes(const EcMulProblem& ecmul) : LaneRoutine(ecmul), problem(ecmul) {}

 protected:
  /// The scalars plus `addend`, modulo the order.
  CryptoMb::In scalars_of(const Lanes& lanes, mp_limb_t addend = 0) {
    return each_lane([&](std::size_t lane) {
      SecretScalar& scalar = scalars_[lane];
      scalar = modulo_order_.reduce(lanes.inputs[lane].first(problem.scalar_bytes()));
      if (addend != 0) scalar = modulo_order_.multiply_add(scalar, {{1}}, {{addend}});
      return scalar.little_endian(width).data();
    });
  }

  /// Leaves to OpenSSL each lane whose output is no point.
  void check_products(Lanes& lanes) {
    CryptoMb::Passed on_curve;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const SecretScalar x = SecretScalar::of_little_endian(layout.coordinate(lanes.outputs[lane], 0));
      const SecretScalar y = SecretScalar::of_little_endian(layout.coordinate(lanes.outputs[lane], 1));
      on_curve[lane] = field.is_in_range(x) && field.is_in_range(y) &&
                       field.multiply_add(y, y) == field.multiply_add(field.multiply_add(x, x, a), x, b);
    }
    lanes.require(on_curve);
  }

  const EcMulProblem& problem;
  const PointBytes& layout = problem.layout();
  const std::size_t width = layout.field_bytes();
  const std::size_t y_offset = layout.coordinate_bytes();
  const CryptoMb::NistCurve& curve = crypto_mb_curve(problem.curve());
  SecretScalars field{problem.curve().p};
  const SecretScalar a = SecretScalar::of(problem.curve().a);
  const SecretScalar b = SecretScalar::of(problem.curve().b);

 private:
  SecretScalars modulo_order_{problem.curve().order};
  std::array<SecretScalar, kLanes> scalars_;
};

class GeneratorLanes final : public NistLanes {
 public:
  using NistLanes::NistLanes;

 private:
  void run(Lanes& lanes) override {
    lanes.require(curve.times_generator(lanes.out(), shifted(lanes.out(), y_offset), scalars_of(lanes)));
    check_products(lanes);
  }
};

/// The library gives only the x of a product. With P = (x, y), and x1 and x2 those of k P and (k + 1) P, the
/// addition law gives the y of k P (Okeya and Sakurai, 2001):
///
///     y1 = ((a + x x1) (x + x1) + 2 b - x2 (x1 - x)^2) / 2 y
class AnyPointLanes final : public NistLanes {
 public:
  explicit AnyPointLanes(const EcMulProblem& ecmul) : NistLanes(ecmul) {
    if (const auto& base = problem.shared_base()) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) layout.put(points_[lane] = *base, coordinates_[lane]);
    }
  }

 private:
  void run(Lanes& lanes) override {
    if (!problem.shared_base()) unpack(lanes);
    const CryptoMb::In x = coordinates_.in();
    lanes.require(curve.times_point(products_.out(), scalars_of(lanes), x, shifted(x, y_offset)));
    lanes.require(curve.times_point(next_products_.out(), scalars_of(lanes, 1), x, shifted(x, y_offset)));
    for (std::size_t lane = 0; lane < kLanes; ++lane) recover_y(lane, lanes.outputs[lane]);
    check_products(lanes);
  }

  /// A bad point settles its lane's status.
  void unpack(Lanes& lanes) {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      lanes.statuses[lane] = layout.unpack(lanes.inputs[lane].subspan(problem.scalar_bytes()), points_[lane]);
      if (lanes.statuses[lane] != Status::ok) points_[lane] = problem.curve().generator;
      layout.put(points_[lane], coordinates_[lane]);
    }
  }

  void recover_y(std::size_t lane, ByteSpan output) {
    const SecretScalar x = SecretScalar::of(points_[lane].x);
    const SecretScalar x1 = SecretScalar::of_octets(products_[lane]);
    const SecretScalar x2 = SecretScalar::of_octets(next_products_[lane]);
    const SecretScalar gap = field.multiply_add(x, minus_one_, x1);
    SecretScalar y1 =
        field.multiply_add(field.multiply_add(x, x1, a), field.multiply_add(x, {{1}}, x1), twice_b_);
    y1 = field.multiply_add(field.multiply_add(gap, gap), field.multiply_add(x2, minus_one_), y1);
    y1 = field.multiply_add(y1, SecretScalar::of(inverse(2 * points_[lane].y, problem.curve().p)));
    copy_to(x1.little_endian(width), output.data());
    copy_to(y1.little_endian(width), &output[y_offset]);
  }

  SecretScalar twice_b_ = field.multiply_add(b, {{2}});
  SecretScalar minus_one_ = SecretScalar::of(problem.curve().p - 1);
  std::array<AffinePoint, kLanes> points_;
  LaneBytes coordinates_{layout.coordinates_bytes()};
  LaneBytes products_{width};
  LaneBytes next_products_{width};
};

/// The row for those multiplications on one curve that `serves` accepts.
template <class Made>
Kernel nist_row(CurveId curve, std::string_view kind, bool (*serves)(const EcMulProblem&)) {
  return crypto_mb_row<EcMulProblem, Made>(fmt::format("{} {}", name_of(curve), kind),
                                           LibraryTiming::constant,
                                           [curve, serves](const EcMulProblem& problem) {
                                             return problem.curve().id == curve && serves(problem);
                                           });
}

}  // namespace

void add_crypto_mb_curve_rows(std::vector<Kernel>& rows) {
  if (crypto_mb() == nullptr) return;
  for (const CurveId curve : kCryptoMbCurves) {
    rows.push_back(nist_row<AnyPointLanes>(curve, "any point",
                                           [](const EcMulProblem& it) { return !multiplies_generator(it); }));
  }
}

void add_crypto_mb_shortcut_rows(std::vector<Kernel>& rows) {
  if (crypto_mb() == nullptr) return;
  for (const CurveId curve : kCryptoMbCurves) {
    rows.push_back(nist_row<GeneratorLanes>(curve, "generator", multiplies_generator));
  }
}

}  // namespace gpucrypt
