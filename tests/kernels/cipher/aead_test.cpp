// The kernels' ciphers against OpenSSL's.
#include <openssl/evp.h>

#include <memory>

#include "core/plumbing/support/test_values.hpp"
#include "kernels/cipher/aes_gcm.hpp"
#include "kernels/cipher/chacha20_poly1305.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

template <class T>
ByteSpan memory_of(T& object) {
  return {reinterpret_cast<Byte*>(&object), sizeof object};
}

/// With its tag.
std::vector<Byte> sealed_by_openssl(const EVP_CIPHER* cipher, AeadKey key, ByteView aad, ByteView message) {
  const std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context(EVP_CIPHER_CTX_new(),
                                                                                EVP_CIPHER_CTX_free);
  std::vector<Byte> sealed(message.size() + kAeadTagBytes);
  Byte* const tag = &sealed[message.size()];
  int size = 0;
  REQUIRE(EVP_EncryptInit(context.get(), cipher, memory_of(key.key).data(), memory_of(key.nonce).data()) ==
          1);
  REQUIRE(EVP_EncryptUpdate(context.get(), nullptr, &size, aad.data(), aad.size()) == 1);
  REQUIRE(EVP_EncryptUpdate(context.get(), sealed.data(), &size, message.data(), message.size()) == 1);
  REQUIRE(EVP_EncryptFinal(context.get(), tag, &size) == 1);
  REQUIRE(EVP_CIPHER_CTX_ctrl(context.get(), EVP_CTRL_AEAD_GET_TAG, kAeadTagBytes, tag) == 1);
  return sealed;
}

template <class Cipher>
void check_aead(const EVP_CIPHER* judge) {
  constexpr std::size_t kLongest = 4352;  // The counter of AES passes a byte.
  TestValues values(28);
  for (std::size_t size = 0; size <= kLongest; size += size < 140 ? 1 : 1053) {
    CAPTURE(size);
    AeadKey key{.key_bytes = EVP_CIPHER_get_key_length(judge)};
    values.fill(memory_of(key.key));
    values.fill(memory_of(key.nonce));
    alignas(16) std::array<Byte, kLongest> rooms[4] = {};
    const ByteSpan aad(rooms[0].data(), values.index(50));
    const ByteSpan message(rooms[1].data(), size);
    values.fill(aad);
    values.fill(message);

    AeadBlock tag = run_aead<Cipher>(key, AeadDirection::seal, aad, message, rooms[2].data());
    std::vector<Byte> sealed(size + kAeadTagBytes);
    copy_to(memory_of(tag), copy_to({rooms[2].data(), size}, sealed.data()));
    REQUIRE(sealed == sealed_by_openssl(judge, key, aad, message));
    const AeadBlock again =
        run_aead<Cipher>(key, AeadDirection::open, aad, {rooms[2].data(), size}, rooms[3].data());
    REQUIRE(equal(tag, again).reveal());
    REQUIRE(rooms[3] == rooms[1]);
  }
}

}  // namespace

TEST_CASE("AES-GCM and ChaCha20-Poly1305 seal as OpenSSL does, and open what they seal") {
  check_aead<AesGcm>(EVP_aes_128_gcm());
  check_aead<AesGcm>(EVP_aes_256_gcm());
  check_aead<ChaCha20Poly1305>(EVP_chacha20_poly1305());
}

TEST_CASE("Poly1305 carries and reduces as OpenSSL's does") {
  TestValues values(1305);
  const auto hostile_limb = [&] { return static_cast<Limb>(values.hostile_bits(kLimbBits).get_ui()); };
  for (int round = 0; round < 4000; ++round) {
    CAPTURE(round);
    Uint<8> key{};
    std::array<AeadBlock, 3> blocks{};
    for (Limb& limb : key.limbs) limb = hostile_limb();
    for (AeadBlock& block : blocks)
      block = {{hostile_limb(), hostile_limb(), hostile_limb(), hostile_limb()}};
    if (round < 16) {
      // With r = 1 the sum is 2^130 - 10 + round, on both sides of the prime and of 2^130.
      key = concatenate(Uint<4>{{1}}, slice<4>(key, 4));
      blocks = {{{{~0U - 9, ~0U, ~0U, ~0U}}, {{static_cast<Limb>(round)}}}};
    }

    Poly1305 hash(key);
    for (const AeadBlock& block : blocks) hash.absorb(block);
    AeadBlock expected{};
    REQUIRE(EVP_Q_mac(nullptr, "POLY1305", nullptr, nullptr, nullptr, &key, sizeof key,
                      memory_of(blocks).data(), sizeof blocks, memory_of(expected).data(), sizeof expected,
                      nullptr) != nullptr);
    REQUIRE(equal(hash.tag(), expected).reveal());
  }
}

}  // namespace gpucrypt
