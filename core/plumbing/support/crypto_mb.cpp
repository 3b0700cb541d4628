#include "core/plumbing/support/crypto_mb.hpp"

#ifdef GPUCRYPT_HAS_CRYPTO_MB
#include <crypto_mb/cpu_features.h>
#include <crypto_mb/ec_nistp256.h>
#include <crypto_mb/ec_nistp384.h>
#include <crypto_mb/ec_nistp521.h>
#include <crypto_mb/exp.h>
#include <crypto_mb/rsa.h>
#endif

#include <cstdlib>

namespace gpucrypt {

bool may_use_intel_libraries() {
  const char* refusal = std::getenv("GPUCRYPT_NO_CRYPTO_MB");
  return refusal == nullptr || *refusal == '\0';
}

// The fault is in the division that gives R^2 modulo the modulus (ifma_montRR52x_mb8). That number depends on
// nothing else, and serves only to bring 1 and the base into Montgomery form. So 1^1 comes out as that number
// over R^2, which is 1 exactly when it is right.
CryptoMb::Passed CryptoMb::handles(const In& modulus, int bits, SecretBytes& scratch) const {
  std::vector<Byte> one(bits / 8);
  one[0] = 1;
  LaneBytes results(one.size());
  Passed passed =
      power(results.out(), in_all_lanes(one.data()), in_all_lanes(one.data()), 1, modulus, bits, scratch);
  for (std::size_t lane = 0; lane < kLanes; ++lane) {
    if (as_text(results[lane]) != as_text(one)) passed.reset(lane);
  }
  return passed;
}

bool CryptoMb::handles(const Integer& modulus) const {
  std::vector<Byte> bytes(byte_length(modulus));
  to_little_endian(modulus, bytes);
  SecretBytes scratch;
  return handles(in_all_lanes(bytes.data()), bit_length(modulus), scratch).all();
}

#ifdef GPUCRYPT_HAS_CRYPTO_MB

namespace {

using In = CryptoMb::In;
using Out = CryptoMb::Out;
using Passed = CryptoMb::Passed;

Passed lanes_that_passed(mbx_status status) {
  Passed passed;
  for (int lane = 0; lane < std::ssize(passed); ++lane)
    passed[lane] = MBX_GET_STS(status, lane) == MBX_STATUS_OK;
  return passed;
}

template <class T, class Pointers>
std::array<T*, CryptoMb::kLanes> retyped(const Pointers& pointers) {
  return each_lane([&](std::size_t lane) { return reinterpret_cast<T*>(pointers[lane]); });
}

auto words(const In& numbers) { return retyped<const int64u>(numbers); }
auto words(const Out& numbers) { return retyped<int64u>(numbers); }
auto words(ByteView shared) { return words(in_all_lanes(shared.data())); }

Byte* with_room(SecretBytes& scratch, int bytes) {
  if (std::ssize(scratch) < bytes) scratch.resize(bytes);
  return scratch.data();
}

template <auto PublicKey, auto Ecdh, auto SignComplete>
class LinkedCurve final : public CryptoMb::NistCurve {
 public:
  Passed times_generator(Out x, Out y, const In& scalar) const override {
    return lanes_that_passed(
        PublicKey(words(x).data(), words(y).data(), nullptr, words(scalar).data(), nullptr));
  }

  Passed times_generator_jacobian(Out x, Out y, Out z, const In& scalar) const override {
    return lanes_that_passed(
        PublicKey(words(x).data(), words(y).data(), words(z).data(), words(scalar).data(), nullptr));
  }

  Passed times_point(Out product, const In& scalar, const In& x, const In& y) const override {
    return lanes_that_passed(
        Ecdh(product.data(), words(scalar).data(), words(x).data(), words(y).data(), nullptr, nullptr));
  }

  Passed finish_signature(Out s, const In& z, const In& r, const In& nonce_inverse,
                          const In& key) const override {
    std::array<std::array<Byte, 66>, CryptoMb::kLanes> r_again;
    return lanes_that_passed(
        SignComplete(each_lane([&](std::size_t lane) { return r_again[lane].data(); }).data(), s.data(),
                     z.data(), words(r).data(), words(nonce_inverse).data(), words(key).data(), nullptr));
  }
};

class Linked final : public CryptoMb {
 public:
  Passed power(const Out& result, const In& base, const In& exponent, int exponent_bits, const In& modulus,
               int bits, SecretBytes& scratch) const override {
    const int room = mbx_exp_BufferSize(bits);
    return lanes_that_passed(mbx_exp_mb8(words(result).data(), words(base).data(), words(exponent).data(),
                                         exponent_bits, words(modulus).data(), bits, with_room(scratch, room),
                                         room));
  }

  Passed rsa_public(const Out& to, const In& from, ByteView modulus, SecretBytes& scratch) const override {
    const int bits = 8 * static_cast<int>(modulus.size());
    const mbx_RSA_Method* method = mbx_RSA_pub65537_Method(bits);
    return lanes_that_passed(mbx_rsa_public_mb8(from.data(), to.data(), words(modulus).data(), bits, method,
                                                with_room(scratch, mbx_RSA_Method_BufSize(method))));
  }

  Passed rsa_private(const Out& to, const In& from, const RsaFactors& key,
                     SecretBytes& scratch) const override {
    const int bits = 16 * static_cast<int>(key.p.size());
    const mbx_RSA_Method* method = mbx_RSA_private_crt_Method(bits);
    return lanes_that_passed(mbx_rsa_private_crt_mb8(
        from.data(), to.data(), words(key.p).data(), words(key.q).data(), words(key.exponent_p).data(),
        words(key.exponent_q).data(), words(key.q_inverse).data(), bits, method,
        with_room(scratch, mbx_RSA_Method_BufSize(method))));
  }

  const NistCurve& curve(int bits) const override {
    if (bits == 256) return p256_;
    if (bits == 384) return p384_;
    return p521_;
  }

 private:
  LinkedCurve<mbx_nistp256_ecpublic_key_mb8, mbx_nistp256_ecdh_mb8, mbx_nistp256_ecdsa_sign_complete_mb8>
      p256_;
  LinkedCurve<mbx_nistp384_ecpublic_key_mb8, mbx_nistp384_ecdh_mb8, mbx_nistp384_ecdsa_sign_complete_mb8>
      p384_;
  LinkedCurve<mbx_nistp521_ecpublic_key_mb8, mbx_nistp521_ecdh_mb8, mbx_nistp521_ecdsa_sign_complete_mb8>
      p521_;
};

}  // namespace

const CryptoMb* crypto_mb() {
  // Never destroyed, like the registry.
  static const CryptoMb* const library = []() -> const CryptoMb* {
    if (!may_use_intel_libraries()) return nullptr;
    return (mbx_get_cpu_features() & MBX_AVX512_GENERAL_ISA) == MBX_AVX512_GENERAL_ISA ? new Linked : nullptr;
  }();
  return library;
}

#else

const CryptoMb* crypto_mb() { return nullptr; }

#endif

}  // namespace gpucrypt
