#include "core/families/signatures/ecdsa/library.hpp"

#include <openssl/ec.h>
#include <openssl/err.h>

#include <algorithm>

#include "core/engine/library_row.hpp"
#include "core/families/signatures/ecdsa/check.hpp"
#include "core/families/signatures/ecdsa/nonce_batch.hpp"
#include "core/plumbing/support/openssl.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {
namespace {

using openssl::check;

/// OpenSSL takes z from the top of a digest, which has the order's width.
void put_as_digest(const EcdsaProblem& problem, ByteView input, ByteSpan digest) {
  to_octets(from_little_endian(problem.number_of(input, 0)) << (-bit_length(problem.curve().order) & 7),
            digest);
}

/// Returns `room`, which then holds the scalar and is flagged as secret.
const BIGNUM* as_secret_bignum(const EcdsaProblem& problem, const SecretScalar& scalar, BIGNUM* room) {
  openssl::read_little_endian(scalar.little_endian(problem.order_bytes()), room);
  BN_set_flags(room, BN_FLG_CONSTTIME);
  return room;
}

class OpensslMultiplier final : public GeneratorMultiplier {
 public:
  explicit OpensslMultiplier(const EcdsaProblem& problem) : problem_(problem) {}

  void multiply(std::span<const SecretScalar> scalars, std::span<MaybePoint> products) override {
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      multiply(scalars[i]);
      products[i] = AffinePoint{openssl::to_integer(x()), openssl::to_integer(y())};
    }
  }

  /// Leaves the product in `x` and `y`.
  void multiply(const SecretScalar& scalar) {
    check(EC_POINT_mul(group_.get(), point_.get(), as_secret_bignum(problem_, scalar, secret_.get()), nullptr,
                       nullptr, context_.get()),
          "multiply a point");
    check(EC_POINT_get_affine_coordinates(group_.get(), point_.get(), x_.get(), y_.get(), context_.get()),
          "read a point");
  }

  const BIGNUM* x() const { return x_.get(); }
  const BIGNUM* y() const { return y_.get(); }

 private:
  const EcdsaProblem& problem_;
  openssl::Group group_ = openssl::load_group(problem_.curve().nid);
  openssl::Point point_ = openssl::new_point(group_.get());
  openssl::Bignum secret_ = openssl::new_bignum();
  openssl::Bignum x_ = openssl::new_bignum();
  openssl::Bignum y_ = openssl::new_bignum();
  openssl::BignumContext context_ = openssl::new_context();
};

/// OpenSSL signs with a nonce that it is given as r and an inverse.
class EcdsaSignRoutine final : public Routine {
 public:
  explicit EcdsaSignRoutine(const EcdsaSignProblem& problem)
      : problem_(problem), nonces_(problem), digest_(problem.order_bytes()) {}

  void compute(Group& group, std::size_t first, std::size_t count) override {
    nonces_.for_each_run(group, first, count, [&](std::size_t start, std::size_t length) {
      for (std::size_t item = start; item < start + length; ++item) {
        sign(item, group.input(item), group.output(item));
        group.statuses[item] = Status::ok;
      }
      return true;
    });
  }

 private:
  void sign(std::size_t item, ByteView input, ByteSpan output) {
    if (!problem_.shared_key() || EC_KEY_get0_private_key(key_.get()) == nullptr)
      check(EC_KEY_set_private_key(key_.get(), as_bignum(nonces_.key(item))), "take a key");
    multiplier_.multiply(nonces_.nonce(item));
    check(BN_nnmod(r_.get(), multiplier_.x(), order_, context_.get()), "reduce a number");

    put_as_digest(problem_, input, digest_);
    const openssl::Owned<ECDSA_SIG, ECDSA_SIG_free> signature(
        check(ECDSA_do_sign_ex(digest_.data(), static_cast<int>(digest_.size()),
                               as_bignum(nonces_.inverse(item)), r_.get(), key_.get()),
              "sign"));
    const BIGNUM* const s = ECDSA_SIG_get0_s(signature.get());
    check(BN_sub(negated_.get(), order_, s), "negate a number");
    const bool negates = problem_.wants_low_s() && BN_cmp(negated_.get(), s) < 0;

    std::ranges::fill(output, 0);
    openssl::write_little_endian(r_.get(), problem_.number_of(output, 0));
    openssl::write_little_endian(negates ? negated_.get() : s, problem_.number_of(output, 1));
    if (problem_.recoverable())
      output[2 * problem_.number_bytes()] = (BN_is_odd(multiplier_.y()) == 1) != negates ? 1 : 0;
  }

  /// Valid until the next call.
  const BIGNUM* as_bignum(const SecretScalar& scalar) {
    return as_secret_bignum(problem_, scalar, secret_.get());
  }

  const EcdsaSignProblem& problem_;
  NonceBatch nonces_;
  OpensslMultiplier multiplier_{problem_};
  std::vector<Byte> digest_;
  openssl::Owned<EC_KEY, EC_KEY_free> key_{
      check(EC_KEY_new_by_curve_name(problem_.curve().nid), "load a curve")};
  const BIGNUM* order_ = EC_GROUP_get0_order(EC_KEY_get0_group(key_.get()));
  openssl::Bignum secret_ = openssl::new_bignum();
  openssl::Bignum r_ = openssl::new_bignum();
  openssl::Bignum negated_ = openssl::new_bignum();
  openssl::BignumContext context_ = openssl::new_context();
};

class EcdsaVerifyRoutine final : public ItemRoutine {
 public:
  explicit EcdsaVerifyRoutine(const EcdsaVerifyProblem& problem)
      : problem_(problem), digest_(problem.order_bytes()) {
    check(ECDSA_SIG_set0(signature_.get(), r_, s_), "allocate a signature");
    if (const auto& key = problem.shared_key()) use_key(*key);
  }

  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key()) {
      if (problem_.layout().unpack(problem_.key_of(input), unpacked_) != Status::ok) return kBadPublicKey;
      use_key(unpacked_);
    }
    put_as_digest(problem_, input, digest_);
    openssl::read_little_endian(problem_.number_of(input, 1), r_);
    openssl::read_little_endian(problem_.number_of(input, 2), s_);
    const int verdict =
        ECDSA_do_verify(digest_.data(), static_cast<int>(digest_.size()), signature_.get(), key_.get());
    if (verdict != 1) ERR_clear_error();
    output[0] = verdict == 1 ? 1 : 0;
    return Status::ok;
  }

 private:
  void use_key(const AffinePoint& key) {
    check(EC_POINT_set_affine_coordinates(EC_KEY_get0_group(key_.get()), point_.get(),
                                          openssl::to_bignum(key.x).get(), openssl::to_bignum(key.y).get(),
                                          nullptr),
          "take a point");
    check(EC_KEY_set_public_key(key_.get(), point_.get()), "take a key");
  }

  const EcdsaVerifyProblem& problem_;
  std::vector<Byte> digest_;
  AffinePoint unpacked_;
  openssl::Owned<EC_KEY, EC_KEY_free> key_{
      check(EC_KEY_new_by_curve_name(problem_.curve().nid), "load a curve")};
  openssl::Point point_ = openssl::new_point(EC_KEY_get0_group(key_.get()));
  openssl::Owned<ECDSA_SIG, ECDSA_SIG_free> signature_{check(ECDSA_SIG_new(), "allocate a signature")};
  BIGNUM* r_ = openssl::new_bignum().release();  ///< The signature owns this and `s_`.
  BIGNUM* s_ = openssl::new_bignum().release();
};

}  // namespace

std::unique_ptr<Routine> make_routine(const EcdsaSignProblem& problem) {
  auto signer = std::make_unique<EcdsaSignRoutine>(problem);
  if (!problem.checked()) return signer;
  return with_check(problem, std::move(signer), std::make_unique<OpensslMultiplier>(problem));
}

std::unique_ptr<Routine> make_routine(const EcdsaVerifyProblem& problem) {
  return std::make_unique<EcdsaVerifyRoutine>(problem);
}

void add_openssl_ecdsa_rows(std::vector<Kernel>& rows) {
  using enum LibraryTiming;
  constexpr const char* kCurves = "named Weierstrass curves";
  rows.push_back(library_row<EcdsaSignProblem>(Arith::openssl, kCurves, constant, make_routine));
  rows.push_back(library_row<EcdsaVerifyProblem>(Arith::openssl, kCurves, variable, make_routine));
  rows.push_back(library_row<RecoveryProblem>(Arith::openssl, kCurves, variable, make_routine));
}

}  // namespace gpucrypt
