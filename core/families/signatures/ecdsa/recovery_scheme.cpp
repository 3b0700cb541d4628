#include "core/families/signatures/ecdsa/recovery_scheme.hpp"

#include <fmt/format.h>

#include "core/families/signatures/ecdsa/recovery_problem.hpp"

namespace gpucrypt {
namespace {

/// A record's note is its own key, packed.
class RecoveringVerifier final : public Verifier {
 public:
  RecoveringVerifier(const Curve& curve, const CurveKey* key, const SchemeOptions& options)
      : low_s_(options.low_s), problem_(curve, RecoveryProblem::Output::coordinates) {
    if (key == nullptr) return;
    shared_key_.resize(layout_.packed_bytes());
    layout_.pack(point_of(*key), shared_key_);
  }

  const Problem& typical_problem() const override { return problem_; }

  // A signature that cannot be read goes on as zeros, from which no key follows.
  bool pack(const Subject& subject, ByteView signature, ByteView public_key, Packer& packer) const override {
    if (shared_key_.empty()) {
      std::array<Byte, kLongestPacked> room{};
      const ByteSpan packed(room.data(), layout_.packed_bytes());
      layout_.pack(public_key, "public_key", packed);
      packer.add_note(packed);
    }
    const ByteSpan input = packer.add_item(problem_);
    problem_.put_digest(subject.digest().view(), input);
    if (signature.size() != 2 * problem_.order_bytes() + 1) return false;
    const ByteView raw = signature.first(signature.size() - 1);
    const std::optional<Byte> parity = parity_of(signature.back());
    if (parity && !(low_s_ && problem_.is_high(raw.last(problem_.order_bytes()))))
      problem_.put_signature(raw, *parity, input);
    return parity.has_value();
  }

  std::string form() const override {
    return fmt::format("the {} bytes of r, s and v on {}, where v is 0, 1, 27 or 28",
                       2 * problem_.order_bytes() + 1, problem_.name());
  }

  // A key that was recovered is on the curve, so only another needs judging.
  bool is_valid(const Outcome& outcome) const override {
    const ByteView key = shared_key_.empty() ? outcome.note : ByteView(shared_key_);
    if (outcome.status == Status::ok && is_same(key, outcome.output)) return true;
    if (AffinePoint point; layout_.unpack(key, point) != Status::ok) refuse_public_key(problem_.name());
    return false;
  }

 private:
  static constexpr std::size_t kLongestPacked = 2 * 80 + sizeof(Quad);  // P-521's

  bool is_same(ByteView packed, ByteView coordinates) const {
    const PointTag tag{packed[coordinates.size()]};
    const std::size_t width = layout_.coordinate_bytes();
    if (tag == PointTag::whole) return as_text(packed).starts_with(as_text(coordinates));
    return as_text(packed).starts_with(as_text(coordinates.first(width))) &&
           (coordinates[width] % 2 == 1) == (tag == PointTag::compressed_odd);
  }

  bool low_s_;
  RecoveryProblem problem_;
  const PointBytes& layout_ = problem_.layout();
  std::vector<Byte> shared_key_;  ///< Packed.
};

}  // namespace

std::unique_ptr<Verifier> make_recovering_verifier(const Curve& curve, const CurveKey* key,
                                                   const SchemeOptions& options) {
  return std::make_unique<RecoveringVerifier>(curve, key, options);
}

}  // namespace gpucrypt
