// Reading keys inside another program, whose allocators wipe nothing and whose OpenSSL is its own.
#include <malloc.h>
#include <openssl/err.h>
#include <openssl/provider.h>

#include <future>

#include "core/parameters/keys/key_ring.hpp"
#include "core/plumbing/files/text_source.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/limits.hpp"
#include "core/plumbing/text/encoding.hpp"
#include "core/plumbing/text/escaping.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt {
namespace {

/// The key of samples/keys/p256.pem, where encrypted under the empty passphrase.
constexpr std::array kP256Files = {
    "sample-p256-rc2.p12",      "sample-p256-plain.p12", "sample-p256-des.der",    "sample-p256-dek-info.pem",
    "sample-p256-explicit.der", "sample-p256.b64",       "sample-p256-dotnet.json"};

SecretBytes read_seed(const std::string& name) {
  return read_small_file(GPUCRYPT_SAMPLES "/../tests/fuzz/seeds/key_file/" + name, kMebibyte, "a seed");
}

SecretBytes read_sample(const std::string& name) {
  return read_small_file(GPUCRYPT_SAMPLES "/keys/" + name, kMebibyte, "a sample");
}

Key key_in(ByteView contents, std::optional<std::string_view> passphrase = std::nullopt) {
  return KeyRing(contents, "key", Passphrase::given(passphrase)).keys().front();
}

TEST_CASE("old ciphers serve on several threads, and leave the program's OpenSSL as it was") {
  const bool had_legacy = OSSL_PROVIDER_available(nullptr, "legacy") == 1;
  const std::string expected = key_in(read_sample("p256.pem")).fingerprint();
  std::vector<std::future<std::string>> threads;
  threads.reserve(kP256Files.size());
  for (const char* name : kP256Files) {
    threads.push_back(std::async(std::launch::async, [=] { return key_in(read_seed(name)).fingerprint(); }));
  }
  for (auto& thread : threads) CHECK(thread.get() == expected);

  ERR_raise(ERR_LIB_USER, 42);
  for (const char* name : kP256Files) key_in(read_seed(name));
  CHECK_THROWS_WITH(key_in(read_seed("sample-p256-encrypted.pem"), "wrong"), mentions("wrong passphrase"));
  CHECK(ERR_GET_REASON(ERR_get_error()) == 42);
  CHECK(ERR_get_error() == 0);
  CHECK(OSSL_LIB_CTX_set0_default(nullptr) == OSSL_LIB_CTX_get0_global_default());
  CHECK((OSSL_PROVIDER_available(nullptr, "legacy") == 1) == had_legacy);
}

TEST_CASE("contents in memory are read as a file is") {
  const SecretBytes jwk = read_seed("sample-p256-dotnet.json");
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char c : as_text(jwk)) {
    little += {c, '\0'};
    big += {'\0', c};
  }
  for (const std::string& text : {little, big, "\xEF\xBB\xBF" + std::string(as_text(jwk))}) {
    CHECK(key_in(as_bytes(text)).fingerprint() == key_in(jwk).fingerprint());
  }
  CHECK_THROWS_WITH(key_in(as_bytes(std::string(kMebibyte + 1, ' '))), mentions("1 MiB"));
  CHECK_THROWS_WITH(key_in({}), mentions("found no key"));
}

#ifndef GC_SANITIZED  // A sanitizer has its own heap.

std::span<const std::string> watched;
int blocks_with_traces = 0;

void inspect_and_free(void* memory) {
  const std::size_t size = malloc_usable_size(memory);
  for (const std::string& trace : watched) {
    blocks_with_traces += memory != nullptr && memmem(memory, size, trace.data(), trace.size()) != nullptr;
  }
  if (memory != nullptr) explicit_bzero(memory, size);  // So that no later block inherits a trace.
  std::free(memory);
}

const int kWatchesOpenssl = CRYPTO_set_mem_functions(
    [](std::size_t size, const char*, int) { return std::malloc(size); },
    [](void* memory, std::size_t size, const char*, int) { return std::realloc(memory, size); },
    [](void* memory, const char*, int) { inspect_and_free(memory); });

/// How many freed blocks still hold a part of the secret of `sample`, or the passphrase.
int traces_after_reading(ByteView contents, const std::string& sample) {
  constexpr std::string_view kPassphrase = "a passphrase that is too long for a short string";
  const Key key = key_in(read_sample(sample));
  SecretBytes secret = key.is_rsa() ? SecretBytes(128) : key.curve_private().private_key;
  if (key.is_rsa()) to_octets(key.rsa_private().primes[0], secret);
  const ByteView part = ByteView(secret).subspan(6, 12);
  SecretBytes base64;
  encode(Encoding::base64url, part, base64);
  const std::array<std::string, 4> traces = {std::string(as_text(part)),
                                             {part.rbegin(), part.rend()},
                                             std::string(as_text(base64)),
                                             std::string(kPassphrase.substr(20))};
  blocks_with_traces = 0;
  watched = traces;
  try {
    key_in(contents, kPassphrase);
  } catch (const JobError&) {
    // A refusal must wipe as well.
  }
  watched = {};
  return blocks_with_traces;
}

TEST_CASE("no secret is left in freed memory") {
  REQUIRE(kWatchesOpenssl == 1);
  for (const char* name : kP256Files) {
    CAPTURE(name);
    CHECK(traces_after_reading(read_seed(name), "p256.pem") == 0);
  }
  for (const char* name : {"rsa-2048.pem", "p256.pem", "ed25519.pem", "x25519.pem"}) {
    CAPTURE(name);
    CHECK(traces_after_reading(read_sample(name), name) == 0);
  }
  CHECK(traces_after_reading(read_seed("sample-p256-encrypted.pem"), "p256.pem") == 0);
  CHECK(traces_after_reading(read_seed("sample-ed25519-openssh"), "ed25519.pem") == 0);
  const SecretBytes jwk = read_seed("sample-p256-dotnet.json");
  CHECK(traces_after_reading(ByteView(jwk).first(jwk.size() - 2), "p256.pem") == 0);
}

TEST_CASE("the watch on freed memory sees what is not wiped") {
  const std::array<std::string, 1> traces = {"a trace"};
  blocks_with_traces = 0;
  watched = traces;
  OPENSSL_free(OPENSSL_strdup("here is a trace"));
  static_cast<void>(printable("and here is a trace in a string"));
  watched = {};
  CHECK(blocks_with_traces >= 2);
}

#endif

}  // namespace
}  // namespace gpucrypt

#ifndef GC_SANITIZED
void operator delete(void* memory) noexcept { gpucrypt::inspect_and_free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { gpucrypt::inspect_and_free(memory); }
#endif
