#include <openssl/err.h>

#include "core/families/signatures/ecdsa/library.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

/// OpenSSL does the arithmetic on points, and GMP that modulo the order.
class RecoveryRoutine final : public ItemRoutine {
 public:
  explicit RecoveryRoutine(const RecoveryProblem& problem)
      : problem_(problem), encoded_(problem.layout().exchanged_bytes(false)) {}

  Status run(ByteView input, ByteSpan output) override {
    using openssl::to_bignum;
    const Integer& n = problem_.curve().order;
    const auto number = [&](int index) { return from_little_endian(problem_.number_of(input, index)); };
    const Integer r = number(1);
    const Integer s = number(2);
    if (r == 0 || r >= n || s == 0 || s >= n) return point_status::out_of_range;
    if (EC_POINT_set_compressed_coordinates(group_.get(), point_.get(), to_bignum(r).get(),
                                            problem_.v_of(input), context_.get()) != 1) {
      ERR_clear_error();
      return point_status::off_curve;
    }
    const Integer over_r = inverse(r, n);
    openssl::check(EC_POINT_mul(group_.get(), key_.get(), to_bignum(residue(-number(0) * over_r, n)).get(),
                                point_.get(), to_bignum(s * over_r % n).get(), context_.get()),
                   "multiply a point");
    if (EC_POINT_is_at_infinity(group_.get(), key_.get()) == 1) return point_status::at_infinity;
    openssl::check(
        static_cast<int>(EC_POINT_point2oct(group_.get(), key_.get(), POINT_CONVERSION_UNCOMPRESSED,
                                            encoded_.data(), encoded_.size(), context_.get())),
        "write a point");
    problem_.put_output(encoded_, output);
    return Status::ok;
  }

 private:
  const RecoveryProblem& problem_;
  std::vector<Byte> encoded_;
  openssl::Group group_ = openssl::load_group(problem_.curve().nid);
  openssl::Point point_ = openssl::new_point(group_.get());
  openssl::Point key_ = openssl::new_point(group_.get());
  openssl::BignumContext context_ = openssl::new_context();
};

}  // namespace

std::unique_ptr<Routine> make_routine(const RecoveryProblem& problem) {
  return std::make_unique<RecoveryRoutine>(problem);
}

}  // namespace gpucrypt
