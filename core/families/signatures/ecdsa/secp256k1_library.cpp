#include "core/families/signatures/ecdsa/secp256k1_library.hpp"

#include <secp256k1_recovery.h>

#include "core/engine/library_row.hpp"
#include "core/families/signatures/ecdsa/check.hpp"
#include "core/families/signatures/ecdsa/recovery_problem.hpp"
#include "core/families/signatures/ecdsa/rfc6979.hpp"
#include "core/parameters/curves/libsecp256k1.hpp"
#include "kernels/signature/verdict.hpp"

namespace gpucrypt {
namespace libsecp256k1 {
namespace {

/// `Count` numbers of an item as the library takes them: big-endian, side by side.
template <int Count>
std::array<Byte, Count * kWidth> big_endian(ByteView numbers) {
  std::array<Byte, Count * kWidth> all;
  for (int i = 0; i < Count; ++i) copy_reversed(numbers.subspan(i * kWidth, kWidth), &all[i * kWidth]);
  return all;
}

/// Needs a point of the curve.
secp256k1_pubkey key_at(const EcdsaProblem& problem, const AffinePoint& point) {
  std::vector<Byte> packed(problem.layout().packed_bytes());
  problem.layout().pack(point, packed);
  secp256k1_pubkey key;
  parse_point(packed, key);
  return key;
}

class SigningRoutine final : public ItemRoutine {
 public:
  explicit SigningRoutine(const EcdsaSignProblem& problem) : problem_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    const auto digest = big_endian<1>(input);
    problem_.read_key(input, key_);
    secp256k1_ecdsa_recoverable_signature signature;
    if (secp256k1_ecdsa_sign_recoverable(context_, &signature, digest.data(), key_.data(), nonce,
                                         &problem_) != 1)
      return Status::check_failed;
    std::array<Byte, 2 * kWidth> raw;
    int v = 0;
    secp256k1_ecdsa_recoverable_signature_serialize_compact(context_, raw.data(), &v, &signature);
    copy_to(big_endian<2>(raw), output.data());
    if (problem_.recoverable()) output[raw.size()] = static_cast<Byte>(v % 2);
    return Status::ok;
  }

 private:
  /// The library asks again, with a higher `attempt`, if it cannot use a candidate.
  static int nonce(Byte* candidate, const Byte* digest, const Byte* key, const Byte* /*algorithm*/,
                   void* data, unsigned attempt) {
    const auto& problem = *static_cast<const EcdsaSignProblem*>(data);
    Nonces nonces(problem.hash(), {key, kWidth}, {digest, kWidth});
    for (unsigned i = 0; i <= attempt; ++i) nonces.draw(8 * kWidth, {candidate, kWidth});
    return 1;
  }

  const EcdsaSignProblem& problem_;
  const secp256k1_context* context_ = signing_context();
  SecretBytes key_ = SecretBytes(kWidth);
};

class Multiplier final : public GeneratorMultiplier {
 public:
  void multiply(std::span<const SecretScalar> scalars, std::span<MaybePoint> products) override {
    std::ranges::transform(scalars, products.begin(), [this](const SecretScalar& scalar) -> MaybePoint {
      copy_reversed(scalar.little_endian(kWidth), scalar_.data());
      secp256k1_pubkey product;
      if (secp256k1_ec_pubkey_create(signing_context(), &product, scalar_.data()) != 1) return std::nullopt;
      const Sec1 sec1 = uncompressed(product);
      return AffinePoint{from_octets({&sec1[1], kWidth}), from_octets({&sec1[1 + kWidth], kWidth})};
    });
  }

 private:
  SecretBytes scalar_ = SecretBytes(kWidth);
};

std::unique_ptr<Routine> make_ecdsa_signing(const EcdsaSignProblem& problem) {
  auto signer = std::make_unique<SigningRoutine>(problem);
  if (!problem.checked()) return signer;
  return with_check(problem, std::move(signer), std::make_unique<Multiplier>());
}

class VerifyingRoutine final : public ItemRoutine {
 public:
  explicit VerifyingRoutine(const EcdsaVerifyProblem& problem) : problem_(problem) {
    if (const auto& key = problem.shared_key()) key_ = key_at(problem, *key);
  }

  // The library would refuse a high s.
  Status run(ByteView input, ByteSpan output) override {
    if (!problem_.shared_key() && !parse_point(problem_.key_of(input), key_)) return kBadPublicKey;
    const auto numbers = big_endian<3>(input);
    secp256k1_ecdsa_signature signature;
    if (secp256k1_ecdsa_signature_parse_compact(context_, &signature, &numbers[kWidth]) != 1)
      return Status::ok;
    secp256k1_ecdsa_signature_normalize(context_, &signature, &signature);
    output[0] = static_cast<Byte>(secp256k1_ecdsa_verify(context_, &signature, numbers.data(), &key_));
    return Status::ok;
  }

 private:
  const EcdsaVerifyProblem& problem_;
  const secp256k1_context* context_ = secp256k1_context_static;
  secp256k1_pubkey key_{};
};

class RecoveringRoutine final : public ItemRoutine {
 public:
  explicit RecoveringRoutine(const RecoveryProblem& problem) : problem_(problem) {}

  Status run(ByteView input, ByteSpan output) override {
    const auto numbers = big_endian<3>(input);
    secp256k1_ecdsa_recoverable_signature signature;
    secp256k1_pubkey key;
    if (secp256k1_ecdsa_recoverable_signature_parse_compact(context_, &signature, &numbers[kWidth],
                                                            problem_.v_of(input)) != 1 ||
        secp256k1_ecdsa_recover(context_, &key, &signature, numbers.data()) != 1) {
      return why_not(&numbers[kWidth], &numbers[2 * kWidth]);
    }
    problem_.put_output(uncompressed(key), output);
    return Status::ok;
  }

 private:
  /// The range of r and s is that of a private key.
  Status why_not(const Byte* r, const Byte* s) const {
    if (secp256k1_ec_seckey_verify(context_, r) != 1 || secp256k1_ec_seckey_verify(context_, s) != 1)
      return point_status::out_of_range;
    secp256k1_xonly_pubkey point;
    return secp256k1_xonly_pubkey_parse(context_, &point, r) == 1 ? point_status::at_infinity
                                                                  : point_status::off_curve;
  }

  const RecoveryProblem& problem_;
  const secp256k1_context* context_ = secp256k1_context_static;
};

template <class Task>
Kernel row(LibraryTiming timing, std::unique_ptr<Routine> (*make)(const Task&)) {
  return library_row<Task>(Arith::libsecp256k1, "secp256k1", timing, make,
                           [](const Task& problem) { return problem.curve().id == CurveId::secp256k1; });
}

}  // namespace
}  // namespace libsecp256k1

void add_libsecp256k1_ecdsa_rows(std::vector<Kernel>& rows) {
  using namespace libsecp256k1;
  using enum LibraryTiming;
  rows.push_back(row(constant, make_ecdsa_signing));
  rows.push_back(row(variable, make_routine_of<VerifyingRoutine, EcdsaVerifyProblem>));
  rows.push_back(row(variable, make_routine_of<RecoveringRoutine, RecoveryProblem>));
}

}  // namespace gpucrypt
