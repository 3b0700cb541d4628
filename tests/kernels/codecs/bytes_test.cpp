// What codecs are made of, with the bodies that otherwise only a GPU runs.
#include <gmpxx.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <random>
#include <vector>

#include "kernels/hash/hasher.hpp"
#include "kernels/stage/number.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

using Bytes = std::vector<Byte>;

Bytes random_bytes(std::size_t size, std::mt19937& random) {
  Bytes bytes(size);
  for (Byte& byte : bytes) byte = static_cast<Byte>(random());
  return bytes;
}

Bytes bytes_of(const Digest& digest) { return {digest.view().begin(), digest.view().end()}; }

const std::pair<Hash, const EVP_MD*> kJudges[] = {{Hash::sha1, EVP_sha1()},
                                                  {Hash::sha224, EVP_sha224()},
                                                  {Hash::sha256, EVP_sha256()},
                                                  {Hash::sha384, EVP_sha384()},
                                                  {Hash::sha512, EVP_sha512()}};

TEST_CASE("wide copies touch just their bytes, at every alignment") {
  std::mt19937 random(1);
  const Bytes source = random_bytes(80, random);
  for (int round = 0; round < 16 * 4 * 56; ++round) {
    const int to = round % 16, from = round / 16 % 4, size = round / 64;
    CAPTURE(to, from, size);
    const auto check = [&](auto widely, auto plainly) {
      Bytes got = random_bytes(80, random);
      Bytes expected = got;
      widely(ByteSpan(got).subspan(to, size));
      plainly(ByteSpan(expected).subspan(to, size));
      REQUIRE(got == expected);
    };
    const Byte* const start = &source[from];
    check([&](ByteSpan b) { widely::copy(start, b); },
          [&](ByteSpan b) { std::copy_n(start, size, b.begin()); });
    check([&](ByteSpan b) { widely::copy_reversed(start, b); },
          [&](ByteSpan b) { std::reverse_copy(start, start + size, b.begin()); });
    check([&](ByteSpan b) { widely::fill(b, 0xC3); }, [&](ByteSpan b) { std::ranges::fill(b, 0xC3); });
    check([](ByteSpan b) { reverse_bytes(b); }, [](ByteSpan b) { std::reverse(b.begin(), b.end()); });
    check([&](ByteSpan b) { xor_into(b, start); },
          [&](ByteSpan b) { std::transform(b.begin(), b.end(), start, b.begin(), std::bit_xor<>()); });
  }
}

TEST_CASE("hashes and HMACs of every length, given in two pieces, are OpenSSL's") {
  std::mt19937 random(2);
  for (const auto& [hash, judge] : kJudges) {
    for (std::size_t size = 0; size < 400; ++size) {
      CAPTURE(hash, size);
      const Bytes message = random_bytes(size, random);
      const Bytes key = random_bytes(1 + random() % 200, random);
      const std::size_t cut = random() % (size + 1);
      Bytes expected(digest_size(hash));
      EVP_Digest(message.data(), size, expected.data(), nullptr, judge, nullptr);
      REQUIRE(bytes_of(Hasher(hash)
                           .update(ByteView(message).first(cut))
                           .update(ByteView(message).subspan(cut))
                           .finish()) == expected);
      HMAC(judge, key.data(), static_cast<int>(key.size()), message.data(), size, expected.data(), nullptr);
      REQUIRE(bytes_of(Hmac(hash, key).update(message).finish()) == expected);
    }
  }
}

TEST_CASE("a GPU's compression is the host's") {
  std::mt19937 random(3);
  for (const auto& [hash, absorb] : {std::pair(Hash::sha1, &host_hash::absorb_sha1),
                                     {Hash::sha256, host_hash::absorb_sha256},
                                     {Hash::sha512, host_hash::absorb_sha512}}) {
    const Bytes bytes = random_bytes(1 + 3 * block_size(hash), random);
    std::vector<Limb> got(sha::kMaxDigestWords);
    std::ranges::generate(got, std::ref(random));
    std::vector<Limb> expected = got;
    absorb_in_limbs(hash, got.data(), ByteView(bytes).subspan(1));
    absorb(expected.data(), ByteView(bytes).subspan(1));
    CHECK(got == expected);
  }
}

TEST_CASE("a number is the same in every byte order") {
  std::mt19937 random(4);
  const auto hostile = [&] {
    Bytes bytes(random() % 14);
    for (Byte& byte : bytes)
      byte = std::array<Byte, 5>{0, 0, 0xFF, 0x80, static_cast<Byte>(random())}[random() % 5];
    return bytes;
  };
  const auto value_of = [](const Bytes& bytes, ByteOrder order) -> mpz_class {
    mpz_class value;
    mpz_import(value.get_mpz_t(), bytes.size(), order == ByteOrder::big ? 1 : -1, 1, 0, 0, bytes.data());
    if (order == ByteOrder::signed_little && !bytes.empty() && bytes.back() >= 0x80)
      value -= mpz_class(1) << 8 * bytes.size();
    return value;
  };
  for (int round = 0; round < 20000; ++round) {
    const Bytes bytes = hostile();
    const Bytes other = hostile();
    const auto order = static_cast<ByteOrder>(round % 3);
    const std::size_t size = random() % 16;
    CAPTURE(bytes, other, order, size);
    const Number number(bytes, order);
    const mpz_class magnitude = abs(value_of(bytes, order));
    const mpz_class room = mpz_class(1) << 8 * size;
    Bytes copy(size);
    number.copy_to(copy);
    REQUIRE(value_of(copy, ByteOrder::little) == magnitude % room);
    REQUIRE(number.is_negative() == (value_of(bytes, order) < 0));
    REQUIRE(number.fits(size) == (magnitude < room));
    REQUIRE(number.bits_vartime() ==
            (magnitude == 0 ? 0 : static_cast<int>(mpz_sizeinbase(magnitude.get_mpz_t(), 2))));
    REQUIRE(number.is_below(big_endian(other)) == (magnitude < value_of(other, ByteOrder::big)));
    REQUIRE(number.is_below_vartime(big_endian(other)) == number.is_below(big_endian(other)));
  }
}

}  // namespace
}  // namespace gpucrypt
