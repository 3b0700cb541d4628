// The library's calls on a stand-in GPU, so that a machine without one still takes every codec through the
// launches, and its results through a table on a GPU.
#include "core/tools/survey/subjects.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/host_gpu.hpp"

namespace gpucrypt {
namespace {

test::HostGpu* opened = nullptr;

}  // namespace

// These take the place of the runtime's.
std::vector<GpuInfo> list_gpus() { return {{.index = 0, .name = "stand-in", .major = 8}}; }

std::unique_ptr<Gpu> open_gpu(const GpuInfo& info) {
  auto gpu = std::make_unique<test::HostGpu>(info.index, test::HostGpu::Hooks{});
  opened = gpu.get();
  return gpu;
}

namespace {

constexpr std::size_t kFew = 5;

SampleCall sample_of(std::string_view label) {
  const std::vector<SurveySubject> subjects = survey_subjects();
  const auto found = std::ranges::find(subjects, label, &SurveySubject::label);
  REQUIRE(found != subjects.end());
  return found->make();
}

/// Columns of one width are given as lying `on_gpu`. The second item of the first is all ones.
std::unique_ptr<ResultTable> run(const SampleCall& sample, std::string_view device, bool on_gpu,
                                 std::size_t count = kFew) {
  Call call(sample.function);
  for (const auto& [name, keys] : sample.keys) call.set_keys(name, keys);
  for (const auto& [name, value] : sample.options) call.set_text(name, value);
  call.set_text("device", device);

  std::deque<std::pair<std::string, std::vector<std::int32_t>>> columns;
  for (const auto& [name, values] : sample.columns) {
    auto& [bytes, offsets] = columns.emplace_back("", std::vector{0});
    for (std::size_t i = 0; i < count; ++i) {
      bytes += i == 1 && columns.size() == 1 ? std::string(values[i].size(), '\xFF') : values[i];
      offsets.push_back(static_cast<std::int32_t>(bytes.size()));
    }
    const std::size_t width = values[0].size();
    if (std::ranges::all_of(std::span(values).first(count),
                            [&](const auto& v) { return v.size() == width; })) {
      call.add_chunk(name,
                     {.count = count, .data = bytes.data(), .width = width, .stride = std::ssize(values[0])},
                     on_gpu ? std::optional(0) : std::nullopt);
    } else {
      call.add_chunk(
          name,
          {.count = count, .layout = GPUCRYPT_OFFSETS32, .data = bytes.data(), .index = offsets.data()});
    }
  }
  return call.run().table;
}

/// Each item's error, or else its result.
std::vector<std::string> told(ResultTable& table, std::size_t column = 0) {
  const gpucrypt_values& values = table.values(column);
  const auto start_of = [&](std::size_t i) {
    return values.data + (values.width != 0 ? i * values.width : values.offsets[i]);
  };
  std::vector<std::string> all;
  for (std::size_t i = 0; i < table.size(); ++i)
    all.push_back(table.message(i) != nullptr ? table.message(i) : std::string(start_of(i), start_of(i + 1)));
  return all;
}

}  // namespace

TEST_CASE("a GPU gives the CPU's results and errors, wherever the columns lie") {
  const std::string label =
      GENERATE("rsa-decrypt RSA-2048", "rsa-decrypt RSA-2048, pkcs1", "sign P-256", "verify P-256",
               "verify RSA-2048, pss", "verify RSA-2048, a key each", "sign Ed25519, 1500 bytes",
               "verify BIP-340", "sign ML-DSA-65, deterministic, a key each", "verify ML-DSA-44",
               "verify ML-DSA-65, a key each", "jwt-verify ML-DSA-44", "recover secp256k1, address",
               "jwt-sign ES256", "ecmul P-256, a point each", "ecadd P-256", "ecdh X25519");
  CAPTURE(label);
  const SampleCall sample = sample_of(label);
  const std::vector<std::string> expected = told(*run(sample, "cpu", false));
  CHECK(told(*run(sample, "gpu", false)) == expected);
  CHECK(told(*run(sample, "auto", true)) == expected);
}

TEST_CASE("a GPU hashes long messages where a block has many") {
  constexpr std::size_t kMany = 65;
  const std::string label = GENERATE("sign Ed25519", "sign BIP-340", "sign P-256", "verify Ed25519");
  CAPTURE(label);
  const SampleCall sample = sample_of(label + ", 100000 bytes");
  SampleCall in_one_block = sample;
  in_one_block.options["threads"] = "1";
  CHECK(told(*run(in_one_block, "gpu", false, kMany)) == told(*run(sample, "cpu", false, kMany)));
  if (label == "sign P-256") return;  // It signs digests, whoever makes them.
  CHECK(SampleBatch(sample).run(kMany, "gpu", 1).report.items_on_cpu() == 0);
  CHECK(SampleBatch(sample).run(kFew, "gpu", 1).report.items_on_cpu() == kFew);
}

TEST_CASE("auto learns from a call with another secret") {
  SampleCall sample = sample_of("ecmul X25519, one scalar");
  SampleBatch(sample).run(1, "gpu", 1);
  CHECK(SampleBatch(sample).run(kFew, "cpu", 1).report.items_on_cpu() == kFew);
  sample.options["scalar"] = "12345";
  CHECK(SampleBatch(sample).run(SampleCall::kDistinct, "auto", 1).report.items_on_cpu() == 0);
}

TEST_CASE("blocks of results that vary in width join up") {
  SampleCall sample = sample_of("bigint mul 8192 bits");
  const std::vector<std::string> expected = told(*run(sample, "cpu", false, SampleCall::kDistinct));
  sample.options["batch_size"] = "7";
  CHECK(told(*run(sample, "gpu", false, SampleCall::kDistinct)) == expected);
}

TEST_CASE("keys that a GPU draws differ, and have the public keys that the CPU derives") {
  const std::string type = GENERATE("P-256", "X25519", "Ed25519", "secp256k1, address", "X-Wing");
  CAPTURE(type);
  SampleCall sample = sample_of("keygen " + type);
  sample.options["count"] = std::to_string(kFew);
  const std::unique_ptr<ResultTable> pairs = run(sample, "gpu", false);
  const std::vector<std::string> privates = told(*pairs);
  CHECK(std::set(privates.begin(), privates.end()).size() == kFew);

  sample.options.erase("count");
  const SampleCall deriving{"public_key", {{"private", privates}}, sample.options};
  const std::vector<std::string> expected = told(*run(deriving, "cpu", false));
  CHECK(told(*run(deriving, "auto", true)) == expected);
  CHECK(told(*pairs, 1).back() == expected.back());
}

TEST_CASE("a GPU gives decrypted values as doubles") {
  SampleCall sample = sample_of("paillier decrypt Paillier-2048");
  sample.options["fraction_bits"] = "20";
  CHECK(told(*run(sample, "auto", true)) == told(*run(sample, "cpu", false)));
}

TEST_CASE("a GPU gives the CPU's ciphertexts and secrets, for a job's keys and for a record's") {
  const std::string label =
      GENERATE("encapsulate ML-KEM-512", "encapsulate ML-KEM-768, a key each", "decapsulate ML-KEM-1024",
               "encapsulate MLKEM768-X25519, a key each", "decapsulate MLKEM768-X25519, 100 keys",
               "decapsulate MLKEM768-X25519, a key each");
  CAPTURE(label);
  const SampleCall sample = sample_of(label);
  const std::vector<std::string> expected = told(*run(sample, "cpu", false));
  CHECK(told(*run(sample, "gpu", false)) == expected);
  if (!sample.columns.contains("key_name")) CHECK(told(*run(sample, "auto", true)) == expected);
}

TEST_CASE("a tree of products on a GPU gives the inverses for negative factors") {
  const SampleCall sample = sample_of("paillier mul Paillier-2048, intermediate, by -1000003");
  // One is refused, so that 67 leaves make a node with one child.
  CHECK(told(*run(sample, "gpu", false, 68)) == told(*run(sample, "cpu", false, 68)));
}

TEST_CASE("a GPU opens messages and recovers senders as the CPU does") {
  const std::string label = GENERATE("hpke-open P-256", "hpke-open X-Wing",
                                     "hpke-open X25519, chacha20-poly1305", "hpke-open X25519, 1500 bytes",
                                     "hpke-open X25519, 100000 bytes", "recover secp256k1, transactions");
  CAPTURE(label);
  SampleCall sample = sample_of(label);
  if (label.ends_with("100000 bytes")) sample.options["expect_length"] = "100000";
  const std::vector<std::string> expected = told(*run(sample, "cpu", false));
  CHECK(told(*run(sample, "gpu", false)) == expected);
  CHECK(told(*run(sample, "auto", true)) == expected);
}

TEST_CASE("the CPU opens what a GPU has sealed") {
  const std::string label = GENERATE("hpke-seal P-256", "hpke-seal X-Wing", "hpke-seal X25519, 100000 bytes");
  const bool on_gpu = GENERATE(false, true);
  CAPTURE(label, on_gpu);
  const SampleCall sealing = sample_of(label);
  const SampleCall opening{
      "hpke_open", {{"ciphertext", told(*run(sealing, "gpu:0", on_gpu))}}, {}, sealing.keys};
  const std::vector<std::string> opened = told(*run(opening, "cpu", false));
  for (const std::size_t item : {0, 2, 4}) CHECK(opened[item] == sealing.columns.at("plaintext")[item]);
}

TEST_CASE("two parties on a GPU find their intersection") {
  CHECK(sample_of("psi, both parties").steps(10, "gpu", 1).items_on_cpu() == 0);
}

TEST_CASE("the plaintexts of ciphertexts on a GPU stay there") {
  const SampleCall sample = sample_of("rsa-decrypt RSA-2048");
  run(sample, "gpu:0", true);
  const std::size_t before = opened->downloaded;
  const std::unique_ptr<ResultTable> table = run(sample, "gpu:0", true);
  // The summary, and for each item a length, a state and a fault.
  CHECK(opened->downloaded - before == sizeof(Summary) + kFew * (sizeof(Limb) + 1 + sizeof(Fault)));
  const gpucrypt_values& values = table->values_in_place(0);
  CHECK(values.gpu == 0);
  CHECK(as_text({values.data + 2 * values.stride, 32}) == told(*table)[2]);
  CHECK_THROWS_WITH(run(sample, "cpu", true), mentions("is on gpu:0"));
}

}  // namespace gpucrypt
