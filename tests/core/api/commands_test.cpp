// The batch commands as functions on columns, and through them the C interface.
#include <gmpxx.h>
#include <sys/wait.h>
#include <unistd.h>
#include <nlohmann/json.hpp>

#include <fstream>
#include <future>

#include "gpucrypt/commands.hpp"
#include "tests/support/catch.hpp"

namespace gpucrypt::test {
namespace {

using Strings = std::vector<std::string>;
using Words = std::vector<std::uint64_t>;

Keys sample_key(const std::string& name) {
  return Keys::from_file(GPUCRYPT_SAMPLES "/keys/" + name + ".pem");
}

/// Each value, or the code of its error.
Strings values_of(const Table& table, std::string_view name = {}) {
  Strings all;
  for (std::size_t i = 0; i < table.size(); ++i) {
    all.push_back(table.failed(i) ? std::string(table.code(i))
                                  : std::string(table.at(i, name).begin(), table.at(i, name).end()));
  }
  return all;
}

mpz_class integer_at(const Table& table, std::size_t index, std::string_view name = {}) {
  mpz_class value;
  const Bytes magnitude = table.magnitude(index, name);
  mpz_import(value.get_mpz_t(), magnitude.size(), 1, 1, 0, 0, magnitude.data());
  return table.is_negative(index, name) ? mpz_class(-value) : value;
}

/// Each device that this machine has.
std::vector<const char*> devices() {
  try {
    ecmul(Words{1}, {{"curve", "P-256"}, {"device", "gpu"}});
    return {"cpu", "gpu"};
  } catch (const Error& error) {
    WARN("skipping the GPU: " << error.what());
    return {"cpu"};
  }
}

TEST_CASE("RSA goes there and back, with several keys, and a bad item fails alone") {
  const Keys keys = sample_key("rsa-2048") + sample_key("rsa-3072");
  const Strings plaintexts = {"a", "", std::string(191, 'x'), std::string(191, 'y'), "b"};
  const Strings names = {"rsa-2048", "rsa-3072", "rsa-2048", "rsa-3072", "other"};
  for (const char* device : devices()) {
    const Table wrapped =
        rsa_encrypt(plaintexts, {{"key", keys}, {"key_name", names}, {"label", "l"}, {"device", device}});
    CHECK(wrapped.failures() == 2);
    CHECK_THAT(std::string(wrapped.message(2)), mentions("plaintext: 191 bytes"));
    CHECK_THROWS_AS(wrapped[4], BadItem);
    const auto open = [&](const char* label) {
      return values_of(rsa_decrypt(
          wrapped.column(), {{"key", keys}, {"key_name", names}, {"label", label}, {"device", device}}));
    };
    CHECK(open("l") == Strings{"a", "", "missing_field", plaintexts[3], "unknown_key"});
    CHECK(open("m")[0] == "decryption_failed");
  }
}

TEST_CASE("signatures, tokens and shared secrets") {
  const Keys key = sample_key("p256");
  const Strings messages = {"a", "b", "c"};
  const Table signatures = sign(messages, {{"key", key}});
  CHECK(values_of(sign({{"text", messages}, {"key", key}})) == values_of(signatures));
  const Table verdicts = verify(Strings{"a", "x", "c"}, {{"signature", signatures.column()}, {"key", key}});
  CHECK(values_of(verdicts) == Strings{"\1", std::string(1, 0), "\1"});
  CHECK(verdicts.failures() == 0);
  CHECK((verdicts.valid(0) && !verdicts.valid(1)));

  const Strings tokens = values_of(jwt_sign(Strings{R"( {"a": 1})", "[]", "{"}, {{"key", key}}));
  CHECK_THAT(tokens[0], mentions(".eyJhIjoxfQ."));
  CHECK(Strings(tokens.begin() + 1, tokens.end()) == Strings{"bad_record", "bad_json"});

  const Table peers = ecmul(Words{3, 5}, {{"curve", "P-256"}, {"point_format", "compressed"}});
  const Strings secrets =
      values_of(ecdh(peers.column(), {{"curve", "P-256"}, {"private", Strings{"\5", "\3"}}}));
  CHECK(secrets == Strings(2, values_of(ecmul(Words{15}, {{"curve", "P-256"}}), "x")[0]));
}

TEST_CASE("a wrapped key moves to another key, and a token gives its claims or fails") {
  const Keys old_key = sample_key("rsa-2048");
  const Keys new_key = sample_key("rsa-3072");
  const Table wrapped = rsa_encrypt(Strings{"a"}, {{"key", old_key}});
  const Table moved = rewrap(wrapped.column(), {{"key", old_key}, {"to", new_key}});
  CHECK(values_of(rsa_decrypt(moved.column(), {{"key", new_key}})) == Strings{"a"});
  const Keys hybrid = sample_key("x-wing");
  const Table sealed = hpke_seal(Strings{"b"}, {{"key", hybrid}, {"info", Strings{"why"}}});
  CHECK(values_of(hpke_open(sealed.column(), {{"key", hybrid}, {"info", Strings{"why"}}})) == Strings{"b"});
  CHECK(values_of(hpke_open(sealed.column(), {{"key", hybrid}})) == Strings{"decryption_failed"});

  const Strings claims = {R"({"aud":"a"})", R"({"aud":"b"})", R"({"aud":"c"})"};
  const Table tokens = jwt_sign(claims, {{"key", old_key}, {"header", R"({"kid":"k"})"}});
  CHECK(values_of(jwt_verify(tokens.column(), {{"key", old_key}, {"audience", "a"}, {"audience", "c"}})) ==
        Strings{claims[0], "audience", claims[2]});
  const Table checked = jwt_verify(tokens.column(), {{"key", old_key}, {"audience", "a"}});
  CHECK((checked.valid(0) && !checked.valid(1)));
}

TEST_CASE("points have columns for x, y and infinity") {
  const Table points = ecmul(std::vector<int>{2, 0, -1}, {{"curve", "secp256k1"}});
  CHECK(values_of(points, "infinity") == Strings{std::string(1, 0), "\1", "bad_integer"});
  CHECK(points.values("y").absent == 2);
  CHECK_THROWS_WITH(points.at(1, "x"), mentions("item 1 is the point at infinity"));
  const Table sums = ecadd({{"curve", "secp256k1"},
                            {"x1", points.column("x")},
                            {"y1", points.column("y")},
                            {"x2", points.at(0, "x")},
                            {"y2", points.at(0, "y")}});
  CHECK(values_of(sums, "y") == Strings{values_of(ecmul(Words{4}, {{"curve", "secp256k1"}}), "y")[0],
                                        "missing_field", "missing_field"});
}

TEST_CASE("long columns keep their order, on any device and on many threads at once") {
  Words bases(30'000);
  for (std::size_t i = 0; i < bases.size(); ++i) bases[i] = i * i * i;
  const auto wrong = [&](const char* device) {
    const Table powers =
        modexp(bases, {{"exponent", 3}, {"modulus", "0xf4243"}, {"device", device}, {"threads", 3}});
    const Table products = bigint_mul(bases, {{"b", bases}, {"device", device}});
    std::size_t count = 0;
    for (std::size_t i = 0; i < bases.size(); ++i) {
      const mpz_class base = bases[i];
      count += integer_at(powers, i) != base * base * base % 1000003 || integer_at(products, i) != base * base
                   ? 1
                   : 0;
    }
    return count;
  };
  for (const char* device : devices()) {
    auto other = std::async(std::launch::async, wrong, device);
    CHECK(wrong(device) + other.get() == 0);
  }
  CHECK(integer_at(bigint_sub(Words{2}, {{"b", 300}}), 0) == -298);
  CHECK_THROWS_WITH(bigint_sub(Words{2}, {{"b", 300}})[0], mentions("item 0 is negative"));
  CHECK(integer_at(bigint_divmod(Words{17}, {{"b", 5}}), 0, "remainder") == 2);
  CHECK(values_of(bigint_cmp(Words{1, 3}, {{"b", 2}})) == Strings{"\xFF", "\1"});
}

TEST_CASE("a column may come in chunks of any layout, with nulls") {
  const std::string bytes = "\1\2\3" + std::string(12, 0) + "\4";
  const std::int32_t offsets[] = {1, 2, 3};
  const std::uint32_t views[] = {1, 9, 0, 0, 13, 0, 0, 3};
  const void* const buffers[] = {bytes.data()};
  const std::uint8_t validity = 0b0100;
  const auto chunk = [](const gpucrypt_chunk& values) { return Argument("a", Column(values)); };
  const Table sums =
      bigint_add({chunk({.count = 2, .data = &bytes[2], .width = 1, .stride = -2}),
                  chunk({.count = 2,
                         .layout = GPUCRYPT_OFFSETS32,
                         .data = bytes.data(),
                         .index = offsets,
                         .validity = &validity,
                         .validity_offset = 1}),
                  chunk({.count = 2, .layout = GPUCRYPT_ARROW_VIEWS, .data = buffers, .index = views}),
                  {"b", 0}});
  CHECK(values_of(sums) == Strings{"\3", "\1", "missing_field", "\3", "\x09", "\4"});
}

TEST_CASE("a call that cannot run names the argument by its keyword") {
  const Keys key = sample_key("rsa-2048");
  const Strings one = {"a"};
  CHECK_THROWS_WITH(sign(one, {{"key", key}, {"salt_length", 4}}), "salt_length goes with padding pss");
  CHECK_THROWS_WITH(sign(one, {{"key", key}, {"has", "sha1"}}), mentions("no argument 'has'"));
  CHECK_THROWS_WITH(sign(one, {{"key", "key.pem"}}), mentions("key: takes keys"));
  CHECK_THROWS_WITH(sign(one, {{"key", key}, {"text", one}}), mentions("cannot be given with"));
  CHECK_THROWS_WITH(sign(Words{1}, {{"key", key}}), "message: takes no integers");
  CHECK_THROWS_WITH(verify(one, {{"key", key}, {"signature", Strings{}}}),
                    mentions("has 1 values, but signature has 0"));
  CHECK_THROWS_WITH(rsa_decrypt(Strings{""}, {{"key", key}, {"fail_fast", true}}),
                    "ciphertext: 0 bytes, but those of RSA-2048 have 256");
  const char* const unset = nullptr;
  CHECK_THROWS_WITH(hash_to_curve(one, {{"scalar", unset}}), mentions("scalar: is null"));
  const Keys paillier = Keys::from_file(GPUCRYPT_SAMPLES "/keys/paillier.pub.json");
  CHECK_THROWS_WITH(paillier_encrypt(Words{1, 2}, {{"key", paillier}, {"nonce", 12345}}),
                    mentions("nonce: one value cannot serve several items"));
  CHECK_THROWS_WITH(Keys::from_bytes(std::string("no key")), mentions("found no key"));
  CHECK(sign(Strings{}, {{"key", key}}).size() == 0);
}

TEST_CASE("a call can be cancelled, and the next one runs") {
  const Words scalars(2'000'000, 5);
  gpucrypt_call* call = nullptr;
  throw_if(gpucrypt_call_new("ecmul", &call));
  for (const Argument& argument : {Argument("scalar", scalars), {"curve", "P-521"}, {"device", "cpu"}})
    argument.give_to(call);
  auto running = std::async(std::launch::async, [call] {
    gpucrypt_table* table = nullptr;
    throw_if(gpucrypt_call_run(call, &table));
  });
  while (gpucrypt_call_progress(call) == 0) std::this_thread::yield();
  gpucrypt_call_cancel(call);
  CHECK_THROWS_WITH(running.get(), "cancelled");
  CHECK(gpucrypt_call_progress(call) < scalars.size());
  gpucrypt_call_free(call);
  CHECK(ecmul(Words{1}, {{"curve", "P-521"}}).failures() == 0);
}

TEST_CASE("after fork, calls work on the CPU with fresh randomness, and a GPU is refused") {
  const Keys key = sample_key("rsa-2048");
  const auto encrypt = [&](const char* device) {
    return values_of(rsa_encrypt(Strings{"a"}, {{"key", key}, {"device", device}}))[0];
  };
  for (const char* device : devices()) encrypt(device);
  int ends[2];
  REQUIRE(::pipe(ends) == 0);
  const pid_t child = ::fork();
  const std::string own = encrypt("auto");
  if (child == 0) {
    try {
      encrypt("gpu");
    } catch (const Error&) {
      std::_Exit(::write(ends[1], own.data(), own.size()) > 0 ? 0 : 1);
    }
    std::_Exit(1);
  }
  int status = -1;
  REQUIRE((::waitpid(child, &status, 0) == child && status == 0));
  std::string theirs(own.size(), 0);
  REQUIRE(::read(ends[0], theirs.data(), theirs.size()) == std::ssize(own));
  CHECK(theirs != own);
  CHECK(values_of(rsa_decrypt(Strings{theirs}, {{"key", key}})) == Strings{"a"});
}

TEST_CASE("fresh keys feed the next call, and a count excludes columns") {
  const Table pairs = keygen({{"key_type", "X25519"}, {"count", 3}});
  REQUIRE(pairs.size() == 3);
  CHECK(values_of(public_key(pairs.column("private"), {{"key_type", "X25519"}})) ==
        values_of(pairs, "public_key"));
  CHECK_THROWS_WITH(keygen({{"key_type", "X25519"}}), mentions("needs count"));
  CHECK_THROWS_WITH(encapsulate(pairs.column("public_key"), {{"key_type", "X-Wing"}, {"count", 3}}),
                    mentions("cannot be given with count"));
}

TEST_CASE("doubles are summed under encryption, and are refused without their fraction bits") {
  const Argument key{"key", Keys::from_file(GPUCRYPT_SAMPLES "/keys/paillier.json")};
  const Argument bits{"fraction_bits", 16};
  const std::vector<double> values = {0.5, -2.25, 100};
  const Table sums =
      paillier_sum(paillier_encrypt(values, {key, bits}).column(), {key, {"groups", Words{0, 0, 1}}});
  const Table totals = paillier_decrypt(sums.column(), {key, bits});
  CHECK((totals.real(0) == -1.75 && totals.real(1) == 100));
  CHECK(paillier_decrypt(paillier_encrypt({key, bits, {"value", -3}}).column(), {key, bits}).real(0) == -3);
  CHECK_THROWS_WITH(paillier_encrypt(values, {key}), mentions("with fraction_bits"));
  CHECK_THROWS_WITH(modexp(values, {{"exponent", 3}, {"modulus", 5}}), mentions("takes integers"));
}

TEST_CASE("the library leaves its caller's GMP alone") {
  void* (*before)(std::size_t) = nullptr;
  mp_get_memory_functions(&before, nullptr, nullptr);
  modexp(Words{2}, {{"exponent", 3}, {"modulus", 5}});
  void* (*after)(std::size_t) = nullptr;
  mp_get_memory_functions(&after, nullptr, nullptr);
  mp_set_memory_functions(nullptr, nullptr, nullptr);
  void* (*standard)(std::size_t) = nullptr;
  mp_get_memory_functions(&standard, nullptr, nullptr);
  CHECK((before == standard && after == standard));
}

TEST_CASE("every batch command has its function in the header") {
  std::ifstream file(GPUCRYPT_SAMPLES "/../include/gpucrypt/commands.hpp");
  const std::string header(std::istreambuf_iterator<char>(file), {});
  const nlohmann::json commands = nlohmann::json::parse(gpucrypt_commands());
  CHECK(commands.size() >= 19);
  for (const nlohmann::json& command : commands)
    CHECK_THAT(header, mentions(command.at("name").dump() + ", "));
}

}  // namespace
}  // namespace gpucrypt::test
