#include "core/families/points/ristretto_mul.hpp"

#include <fmt/format.h>

#include "core/families/points/ecmul_fields.hpp"

namespace gpucrypt {
namespace {

ByteView with_element_size(ByteView bytes) {
  if (bytes.size() == ristretto::kBytes) return bytes;
  throw ItemError(ErrorCode::bad_length,
                  fmt::format("point: has {} bytes, but a point of ristretto255 has {}", bytes.size(),
                              ristretto::kBytes));
}

ristretto::Encoding chosen_element(const Arguments& arguments) {
  if (!arguments.has("point")) return ristretto::generator();
  ristretto::Encoding element;
  copy_to(with_element_size(arguments.bytes("point", Type::bytes)), element.data());
  if (!ristretto::is_valid(element))
    require_valid_point(ristretto::curve(), point_status::off_curve, "point");
  return element;
}

class RistrettoMul final : public Operation {
 public:
  explicit RistrettoMul(const Arguments& arguments)
      : scalars_(arguments, std::nullopt, ristretto::curve()),
        needs_points_(ecmul_fields::needs_points(arguments)),
        has_secret_results_(ecmul_fields::gives_shared_secrets(arguments)),
        base_(chosen_element(arguments)) {}

  std::vector<ResultField> results() const override { return {kPointResult.of_width(ristretto::kBytes)}; }
  std::size_t main_width() const override { return ristretto::kBytes; }
  Secrecy secrecy() const override { return scalars_.secrecy(); }
  bool has_secret_results() const override { return has_secret_results_; }
  std::string identity() const override { return ristretto::curve().name + scalars_.identity(); }
  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<ElementCodec>(*this); }

  std::vector<const Problem*> problems() const override {
    if (scalars_.source().is_shared()) return {&on_own_point_};
    return {&on_base_, &on_own_point_};
  }

 private:
  class ElementCodec final : public Codec {
   public:
    explicit ElementCodec(const RistrettoMul& job) : job_(job) {}

    void preview(const Items& strip) override { scalars_.preview(strip); }

    void pack(const Item& item, Packer& packer) override {
      using namespace ecmul_fields;
      const ByteView scalar = scalars_.read_reduced(item);
      if (item.has(kX) || item.has(kY))
        throw ItemError(ErrorCode::bad_record, "x, y: ristretto255 has no coordinates; give point");
      const bool own_point = has_own_point(item, job_.needs_points_);
      const bool in_input = own_point || job_.scalars_.source().is_shared();
      const ByteSpan input = packer.add_item(in_input ? job_.on_own_point_ : job_.on_base_);
      copy_to(scalar, input.data());
      if (!in_input) return;
      const ByteView element = own_point ? with_element_size(item.bytes(kPoint)) : job_.base_;
      // RFC 9497, section 2.1, DeserializeElement.
      if (job_.scalars_.source().is_shared() && ristretto::is_identity(element))
        throw ItemError(ErrorCode::bad_point,
                        "point: is the identity, which the job's scalar is not applied to");
      copy_to(element, job_.on_own_point_.operand_of(input).data());
    }

    void finish(const Outcome& outcome, Answers& answers) override {
      if (outcome.status != Status::ok) require_valid_point(ristretto::curve(), outcome.status, "point");
      answers.set(0, outcome.output);
    }

   private:
    const RistrettoMul& job_;
    ScalarReader scalars_{job_.scalars_, ecmul_fields::kScalar};
  };

  JobScalars scalars_;
  bool needs_points_;
  bool has_secret_results_;
  ristretto::Encoding base_;
  RistrettoProblem on_base_{ScalarSource::of_each_item(ristretto::curve()), base_};
  RistrettoProblem on_own_point_{scalars_.source()};
};

}  // namespace

std::unique_ptr<Operation> make_ristretto_mul(const Arguments& arguments) {
  return std::make_unique<RistrettoMul>(arguments);
}

}  // namespace gpucrypt
