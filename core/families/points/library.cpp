#include "core/families/points/library.hpp"

#include <openssl/err.h>

#include "core/parameters/curves/group_law.hpp"
#include "core/parameters/curves/secret_scalars.hpp"
#include "core/plumbing/support/openssl.hpp"

namespace gpucrypt {
namespace {

using openssl::check;

/// Splits the input, and judges its point.
class EcMulRoutine : public ItemRoutine {
 public:
  explicit EcMulRoutine(const EcMulProblem& ecmul) : problem(ecmul) {}

  Status run(ByteView input, ByteSpan output) final {
    const ByteView scalar = input.first(problem.scalar_bytes());
    if (const auto& base = problem.shared_base()) return multiply(scalar, *base, output);
    const Status status = problem.layout().unpack(input.subspan(scalar.size()), point_);
    return status == Status::ok ? multiply(scalar, point_, output) : status;
  }

 protected:
  virtual Status multiply(ByteView scalar, const AffinePoint& point, ByteSpan output) = 0;

  const EcMulProblem& problem;

 private:
  AffinePoint point_;
};

class OpensslEcMul final : public EcMulRoutine {
 public:
  using EcMulRoutine::EcMulRoutine;

 private:
  Status multiply(ByteView scalar, const AffinePoint& point, ByteSpan output) override {
    openssl::read_little_endian(scalar, scalar_.get());
    BN_set_flags(scalar_.get(), BN_FLG_CONSTTIME);
    if (point == problem.curve().generator) {
      check(EC_POINT_mul(group_.get(), product_.get(), scalar_.get(), nullptr, nullptr, context_.get()),
            "multiply a point");
    } else {
      check(EC_POINT_set_affine_coordinates(group_.get(), point_.get(), openssl::to_bignum(point.x).get(),
                                            openssl::to_bignum(point.y).get(), context_.get()),
            "take a point");
      check(EC_POINT_mul(group_.get(), product_.get(), nullptr, point_.get(), scalar_.get(), context_.get()),
            "multiply a point");
    }
    if (EC_POINT_is_at_infinity(group_.get(), product_.get()) == 1) return point_status::at_infinity;

    check(EC_POINT_get_affine_coordinates(group_.get(), product_.get(), x_.get(), y_.get(), context_.get()),
          "read a point");
    const std::size_t width = problem.layout().coordinate_bytes();
    openssl::write_little_endian(x_.get(), output.first(width));
    openssl::write_little_endian(y_.get(), output.subspan(width, width));
    return Status::ok;
  }

  openssl::Group group_ = openssl::load_group(problem.curve().nid);
  openssl::Point point_ = openssl::new_point(group_.get());
  openssl::Point product_ = openssl::new_point(group_.get());
  openssl::Bignum scalar_ = openssl::new_bignum();
  openssl::Bignum x_ = openssl::new_bignum();
  openssl::Bignum y_ = openssl::new_bignum();
  openssl::BignumContext context_ = openssl::new_context();
};

class OpensslX25519 final : public EcMulRoutine {
 public:
  using EcMulRoutine::EcMulRoutine;

 private:
  static constexpr std::size_t kBytes = 32;
  static constexpr Byte kFirstPeer[kBytes] = {9};

  Status multiply(ByteView scalar, const AffinePoint& point, ByteSpan output) override {
    if (!context_ || CRYPTO_memcmp(scalar.data(), last_scalar_.data(), kBytes) != 0) use_scalar(scalar);
    Byte x[kBytes];
    to_little_endian(point.x, x);
    check(EVP_PKEY_set1_encoded_public_key(peer_.get(), x, kBytes), "take a key");
    check(EVP_PKEY_derive_set_peer_ex(context_.get(), peer_.get(), 0), "take a key");
    std::size_t size = kBytes;
    if (EVP_PKEY_derive(context_.get(), output.data(), &size) > 0) return Status::ok;
    ERR_clear_error();  // OpenSSL refuses an all-zero secret
    return point_status::at_infinity;
  }

  /// OpenSSL derives the public key too, which is worth sparing a job that has one private key.
  void use_scalar(ByteView scalar) {
    const openssl::Pkey key(
        check(EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, scalar.data(), kBytes), "take a key"));
    context_.reset(check(EVP_PKEY_CTX_new(key.get(), nullptr), "use the key"));
    check(EVP_PKEY_derive_init(context_.get()), "use the key");
    last_scalar_.assign(scalar.begin(), scalar.end());
  }

  SecretBytes last_scalar_;
  openssl::PkeyContext context_;
  /// Overwritten with each peer, since making a key would take a tenth of the time.
  openssl::Pkey peer_{
      check(EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, kFirstPeer, kBytes), "take a key")};
};

Status put_result(const CurveProblem& problem, const MaybePoint& result, ByteSpan output) {
  if (!result) return point_status::at_infinity;
  problem.layout().put(*result, output);
  return Status::ok;
}

class GmpEcMul final : public EcMulRoutine {
 public:
  using EcMulRoutine::EcMulRoutine;

 private:
  Status multiply(ByteView scalar, const AffinePoint& point, ByteSpan output) override {
    return put_result(problem, multiply_point(problem.curve(), from_little_endian(scalar), point), output);
  }
};

class GmpEcAdd final : public ItemRoutine {
 public:
  explicit GmpEcAdd(const EcAddProblem& problem) : problem_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    Status status = problem_.layout().unpack(input.first(input.size() / 2), left_);
    if (status == Status::ok) status = problem_.layout().unpack(input.last(input.size() / 2), right_);
    if (status != Status::ok) return status;
    return put_result(problem_, add_points(problem_.curve(), left_, right_), output);
  }

 private:
  const EcAddProblem& problem_;
  AffinePoint left_;
  AffinePoint right_;
};

}  // namespace

bool has_whole_point_in_range(const EcMulProblem& problem, ByteView input) {
  const ByteView packed = input.subspan(problem.scalar_bytes());
  const std::size_t width = problem.layout().coordinate_bytes();
  return PointTag{packed[2 * width]} == PointTag::whole && is_below(packed.first(width), problem.curve().p) &&
         is_below(packed.subspan(width, width), problem.curve().p);
}

std::unique_ptr<Routine> make_openssl_ecmul_routine(const EcMulProblem& problem) {
  return std::make_unique<OpensslEcMul>(problem);
}

std::unique_ptr<Routine> make_openssl_x25519_routine(const X25519Problem& problem) {
  return std::make_unique<OpensslX25519>(problem);
}

std::unique_ptr<Routine> make_gmp_ecmul_routine(const EcMulProblem& problem) {
  return std::make_unique<GmpEcMul>(problem);
}

std::unique_ptr<Routine> make_gmp_ecadd_routine(const EcAddProblem& problem) {
  return std::make_unique<GmpEcAdd>(problem);
}

}  // namespace gpucrypt
