#include "kernels/hash/sha3.hpp"

#include <openssl/evp.h>

#include <vector>

#include "core/plumbing/support/test_values.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::sha3 {
namespace {

/// Hashes messages of every length up to two blocks and a half, cut in three, to `lanes` lanes.
template <class Function>
void compare_sponge(const EVP_MD* reference, int lanes) {
  TestValues values(1);
  for (std::size_t size = 0; size <= Function::kRateBytes * 5 / 2; ++size) {
    CAPTURE(EVP_MD_get0_name(reference), size);
    std::vector<Byte> message(size);
    values.fill(message);
    const ByteView all(message);
    const std::size_t second = values.index(size + 1);
    const std::size_t first = values.index(second + 1);
    std::vector<Lane> actual(lanes);
    Function::of(all.first(first), all.subspan(first, second - first), all.subspan(second))
        .squeeze(lanes, [&](int i, Lane lane) { actual[i] = lane; });

    std::vector<Lane> expected(lanes);
    auto* const out = reinterpret_cast<Byte*>(expected.data());
    EVP_MD_CTX* const context = EVP_MD_CTX_new();
    EVP_DigestInit(context, reference);
    EVP_DigestUpdate(context, message.data(), size);
    if ((EVP_MD_get_flags(reference) & EVP_MD_FLAG_XOF) != 0) {
      EVP_DigestFinalXOF(context, out, expected.size() * kLaneBytes);
    } else {
      EVP_DigestFinal(context, out, nullptr);
    }
    EVP_MD_CTX_free(context);
    REQUIRE(actual == expected);
  }
}

TEST_CASE("SHA-3 and SHAKE equal OpenSSL's at every length, however the message is cut") {
  compare_sponge<Sha256>(EVP_sha3_256(), 4);
  compare_sponge<Sha512>(EVP_sha3_512(), 8);
  compare_sponge<Shake128>(EVP_shake128(), 50);
  compare_sponge<Shake256>(EVP_shake256(), 35);
}

}  // namespace
}  // namespace gpucrypt::sha3
