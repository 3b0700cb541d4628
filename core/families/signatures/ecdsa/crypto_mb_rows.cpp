#include "core/families/signatures/ecdsa/crypto_mb_rows.hpp"

#include "core/engine/lane_routine.hpp"
#include "core/families/signatures/ecdsa/check.hpp"
#include "core/families/signatures/ecdsa/nonce_batch.hpp"
#include "core/parameters/curves/crypto_mb_curves.hpp"

namespace gpucrypt {
namespace {

/// The library's signing in one call would invert each nonce, and the z of its point, by itself. That takes a
/// third of its time.
class EcdsaSignLanes final : public LaneRoutine {
 public:
  explicit EcdsaSignLanes(const EcdsaSignProblem& problem)
      : LaneRoutine(problem), problem_(problem), nonces_(problem) {}

  void compute(Group& group, std::size_t first, std::size_t count) override {
    nonces_.for_each_run(group, first, count, [&](std::size_t start, std::size_t length) {
      if (!multiply_nonces(start, length)) return false;
      LaneRoutine::compute(group, start, length);
      return true;
    });
  }

 private:
  using Coordinates = std::array<SecretScalar, NonceBatch::kMostItems>;
  using Secret = const SecretScalar& (NonceBatch::*)(std::size_t) const;

  CryptoMb::In in_lanes(Secret secret, std::size_t first) const {
    return each_lane(
        [&](std::size_t lane) { return (nonces_.*secret)(first + lane).little_endian(width_).data(); });
  }

  /// Finds the run's points, and the inverse of each z. False if a check fails.
  bool multiply_nonces(std::size_t first, std::size_t count) {
    for (std::size_t done = 0; done < count; done += kLanes) {
      const auto out = [done](Coordinates& all) {
        return each_lane([&](std::size_t lane) { return all[done + lane].bytes(); });
      };
      const CryptoMb::In nonces = in_lanes(&NonceBatch::nonce, first + done);
      if (!curve_.times_generator_jacobian(out(x_), out(y_), out(z_), nonces).all()) return false;
    }
    return inversion_.invert({z_.data(), count}, z_inverses_);
  }

  void run(Lanes& lanes) override {
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      const ByteSpan output = lanes.outputs[lane];
      copy_reversed(lanes.inputs[lane].first(width_), digests_[lane].data());
      put_point(nonces_.index_of(lanes.first + lane), output);
      if (!is_below(problem_.number_of(output, 0), problem_.curve().order)) lanes.statuses[lane] = kDeclined;
    }
    const CryptoMb::In r =
        each_lane([&](std::size_t lane) -> const Byte* { return lanes.outputs[lane].data(); });
    lanes.require(curve_.finish_signature(s_.out(), digests_.in(), r,
                                          in_lanes(&NonceBatch::inverse, lanes.first),
                                          in_lanes(&NonceBatch::key, lanes.first)));
    for (std::size_t lane = 0; lane < kLanes; ++lane)
      copy_reversed(s_[lane], problem_.number_of(lanes.outputs[lane], 1).data());
  }

  /// Writes the point's x as r, and the parity of its y if that is wanted.
  void put_point(std::size_t index, ByteSpan output) {
    const SecretScalar& factor = z_inverses_[index];
    const SecretScalar square = field_.multiply_add(factor, factor);
    copy_to(field_.multiply_add(x_[index], square).little_endian(width_), output.data());
    if (!problem_.recoverable()) return;
    const SecretScalar y = field_.multiply_add(field_.multiply_add(y_[index], square), factor);
    output[2 * problem_.number_bytes()] = y.words[0] & 1;
  }

  const EcdsaSignProblem& problem_;
  const CryptoMb::NistCurve& curve_ = crypto_mb_curve(problem_.curve());
  std::size_t width_ = problem_.order_bytes();  ///< On these curves, also that of the prime.
  NonceBatch nonces_;
  SecretScalars field_{problem_.curve().p};
  BatchInversion inversion_{problem_.curve().p};
  Coordinates x_, y_, z_;
  std::vector<SecretScalar> z_inverses_;
  LaneBytes digests_{width_};
  LaneBytes s_{width_};
};

class LaneMultiplier final : public GeneratorMultiplier {
 public:
  explicit LaneMultiplier(const EcdsaProblem& problem)
      : curve_(crypto_mb_curve(problem.curve())), width_(problem.order_bytes()) {}

  void multiply(std::span<const SecretScalar> scalars, std::span<MaybePoint> products) override {
    static_assert(kMostScalars == CryptoMb::kLanes);
    const CryptoMb::Passed passed = curve_.times_generator(
        x_.out(), y_.out(), each_lane([&](std::size_t lane) {
          return scalars[std::min(lane, scalars.size() - 1)].little_endian(width_).data();
        }));
    for (std::size_t lane = 0; lane < scalars.size(); ++lane) {
      products[lane].reset();
      if (passed[lane])
        products[lane] = AffinePoint{from_little_endian(x_[lane]), from_little_endian(y_[lane])};
    }
  }

 private:
  const CryptoMb::NistCurve& curve_;
  std::size_t width_;
  LaneBytes x_{width_};
  LaneBytes y_{width_};
};

/// It is checked even if the problem does not ask for that.
std::unique_ptr<Routine> make_lane_signing(const Problem& any) {
  const auto& problem = static_cast<const EcdsaSignProblem&>(any);
  return with_check(problem, std::make_unique<EcdsaSignLanes>(problem),
                    std::make_unique<LaneMultiplier>(problem));
}

}  // namespace

void add_crypto_mb_ecdsa_rows(std::vector<Kernel>& rows) {
  if (crypto_mb() == nullptr) return;
  for (const CurveId curve : kCryptoMbCurves) {
    rows.push_back(crypto_mb_row<EcdsaSignProblem, EcdsaSignLanes>(
        name_of(curve), LibraryTiming::constant,
        [curve](const EcdsaProblem& problem) { return problem.curve().id == curve; }));
    rows.back().routine = make_lane_signing;
  }
}

}  // namespace gpucrypt
