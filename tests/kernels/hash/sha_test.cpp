#include <openssl/evp.h>
#include <openssl/hmac.h>

#include <cstring>
#include <vector>

#include "core/plumbing/support/test_values.hpp"
#include "kernels/hash/hmac.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::sha {
namespace {

using Bytes = std::vector<Byte>;

const std::pair<Kind, const EVP_MD*> kHashes[] = {{Kind::sha1, EVP_sha1()},
                                                  {Kind::sha224, EVP_sha224()},
                                                  {Kind::sha256, EVP_sha256()},
                                                  {Kind::sha384, EVP_sha384()},
                                                  {Kind::sha512, EVP_sha512()}};

Bytes bytes_of(Kind kind, const State& digest) {
  Bytes bytes(digest_words(kind) * kLimbBytes);
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = digest.words[i / 4] >> (24 - i % 4 * 8);
  return bytes;
}

/// Puts a random message of `size` bytes in pieces of random sizes, and returns it.
Bytes put_random(TestValues& values, std::size_t size, Stream& stream) {
  Bytes message(size);
  values.fill(message);
  for (std::size_t done = 0; done < size;) {
    Limb piece[4] = {};
    const std::size_t count = 1 + values.index(std::min(sizeof piece, size - done));
    std::memcpy(piece, &message[done], count);
    stream.put_bytes(piece, static_cast<int>(count));
    done += count;
  }
  return message;
}

TEST_CASE("digests equal OpenSSL's at every length up to three blocks") {
  TestValues values(1);
  for (const auto& [kind, reference] : kHashes) {
    for (std::size_t size = 0; size <= 384; ++size) {
      CAPTURE(digest_words(kind), size);
      Workspace work;
      Stream stream(kind, work);
      const Bytes message = put_random(values, size, stream);
      Bytes expected(EVP_MD_get_size(reference));
      EVP_Digest(message.data(), size, expected.data(), nullptr, reference, nullptr);
      REQUIRE(bytes_of(kind, stream.finish()) == expected);
    }
  }
}

TEST_CASE("tags equal OpenSSL's, each being the key of the next") {
  TestValues values(2);
  for (const auto& [kind, reference] : kHashes) {
    Hmac hmac(kind);
    State tag{};
    for (std::size_t size = 0; size <= 260; ++size) {
      CAPTURE(digest_words(kind), size);
      const Bytes key = bytes_of(kind, tag);
      hmac.set_key(tag);
      Stream stream = hmac.begin();
      const Bytes message = put_random(values, size, stream);
      hmac.finish(stream, tag);
      Bytes expected(key.size());
      HMAC(reference, key.data(), static_cast<int>(key.size()), message.data(), size, expected.data(),
           nullptr);
      REQUIRE(bytes_of(kind, tag) == expected);
    }
  }
}

}  // namespace
}  // namespace gpucrypt::sha
