#include "cli/bench/workload.hpp"

#include <fmt/format.h>

#include "core/families/hash_to_curve/hash_problem.hpp"
#include "core/families/integers/modexp_problem.hpp"
#include "core/families/kem/kem.hpp"
#include "core/families/paillier/problems.hpp"
#include "core/families/points/problems.hpp"
#include "core/families/rsa/problems.hpp"
#include "core/families/rsa/sample_key.hpp"
#include "core/families/signatures/ecdsa/recovery_problem.hpp"
#include "core/families/signatures/ml_dsa/problems.hpp"
#include "core/parameters/keys/key_writing.hpp"
#include "core/parameters/keys/new_key.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/plumbing/text/encoding.hpp"

namespace gpucrypt::cli {
namespace {

using Fields = decltype(Workload::fields);

/// A throwaway private key of a type such as "RSA-2048" or "P-256".
std::string key_pem(const Problem& problem) {
  const auto* const rsa = dynamic_cast<const RsaProblem*>(&problem);
  return std::string(as_text(rsa != nullptr ? private_pem(to_openssl(sample_rsa_key(rsa->modulus_bits())))
                                            : new_curve_key(named_curve(problem.name()))));
}

std::string bytes_field(std::string_view name, ByteView bytes) {
  SecretBytes text;
  encode(Encoding::base64, bytes, text);
  return fmt::format(R"("{}":"{}")", name, as_text(text));
}

Fields random_bytes(std::string_view name, std::size_t size = 32) {
  return [name, size](TestValues& values) {
    std::vector<Byte> bytes(size);
    values.fill(bytes);
    return bytes_field(name, bytes);
  };
}

std::string integer_field(std::string_view name, const Integer& value) {
  return fmt::format(R"("{}":"0x{}")", name, value.get_str(16));
}

Workload decrypting(const Problem& problem) {
  return {{"rsa-decrypt"},
          key_pem(problem),
          random_bytes("plaintext"),
          CommandLine{"rsa-encrypt", {{"allow-weak-keys", ""}}}};
}

CommandLine in_scheme_of(const Problem& problem, std::string_view command) {
  if (problem.task().starts_with("bip340")) return {command, {{"scheme", "bip340"}}};
  return {command};
}

/// A message, and a private key that is below the order of any curve or is a seed of Ed25519.
Fields message_and_key(const Problem& problem) {
  return [size = problem.name() == "Ed25519" ? 32 : 23](TestValues& values) {
    std::vector<Byte> key(size);
    values.fill(key);
    return random_bytes("message")(values) + "," + bytes_field("private", key);
  };
}

Workload signing(const Kernel& kernel, const Problem& problem) {
  CommandLine command = in_scheme_of(problem, "sign");
  if (kernel.sizes.ends_with("no-check")) command.options.emplace_back("no-check", "");
  if (!kernel.sizes.ends_with("key-each")) return {command, key_pem(problem), random_bytes("message")};
  command.options.emplace_back("curve", problem.name());
  return {command, {}, message_and_key(problem)};
}

Workload recovering(const RecoveryProblem& problem) {
  CommandLine command{"recover", {{"curve", problem.name()}}};
  if (problem.gives_address()) command.options.emplace_back("address", "");
  return {command, key_pem(problem), random_bytes("message"),
          CommandLine{"sign", {{"signature-format", "recoverable"}}}, true};
}

Workload verifying(const Problem& problem) {
  return {in_scheme_of(problem, "verify"), key_pem(problem), random_bytes("message"),
          in_scheme_of(problem, "sign"), true};
}

/// Signing with a key in each record takes two kernels, so it is no measure of either.
std::optional<Workload> with_ml_dsa(const MlDsaProblem& problem) {
  const MlDsaProblem::Form& form = problem.form();
  const bool verifies = problem.task() == MlDsaVerifyProblem::kTask;
  Workload workload{{"sign", {{"deterministic", ""}}}, {}, random_bytes("message")};
  if (!form.is_checked) workload.command.options.emplace_back("no-check", "");
  if (form.shared_key) {
    workload.key = as_text(new_post_quantum_key(type_of(form.id)));
    if (!verifies) return workload;
    return Workload{{"verify"}, workload.key, workload.fields, workload.command, true};
  }
  if (!verifies) return std::nullopt;
  const auto fields = [id = form.id](TestValues& values) {
    std::array<Byte, ml_dsa::kSeedBytes> seed;
    values.fill(seed);
    return fmt::format("{},{},{}", random_bytes("message")(values), bytes_field("private", seed),
                       bytes_field("public_key", ml_dsa::derive_key(id, seed).public_key));
  };
  const CommandLine verify{"verify", {{"key-type", problem.name()}}};
  return Workload{verify, {}, fields, CommandLine{"sign", verify.options}, true};
}

Workload agreeing(const EcMulProblem& problem) {
  return {{"ecdh"}, key_pem(problem), [name = problem.name()](TestValues& values) {
            const EcdhProblem posed(named_curve(name));
            std::vector<Byte> input(posed.input_bytes());
            posed.make_test_input(values, false, input);
            SecretBytes peer;
            posed.layout().exchange(ByteView(input).subspan(posed.scalar_bytes()), false, peer);
            return bytes_field("peer", peer);
          }};
}

std::string shared_scalar(const ScalarSource& scalars) {
  return "0x" + from_little_endian(scalars.shared()).get_str(16);
}

/// Records that bring their own point get it from a first multiplication of the generator.
std::optional<Workload> multiplying(const Curve& curve, bool has_own_points,
                                    const ScalarSource& scalars = {}) {
  if (find_named_curve(curve.name) == nullptr && !ristretto::is_named(curve.name)) return std::nullopt;
  Workload workload{
      .command = {"ecmul", {{"curve", curve.name}}},
      .fields = [order = curve.order](
                    TestValues& values) { return integer_field("scalar", values.uniform_below(order)); },
      .keeps_fields = !scalars.is_shared()};
  if (has_own_points) workload.preparation = workload.command;
  if (scalars.is_shared()) workload.command.options.emplace_back("scalar", shared_scalar(scalars));
  return workload;
}

Workload hashing(const HashToCurveProblem& problem) {
  Workload workload{
      .command = {"hash-to-curve", {{"suite", problem.name()}, {"scalar", shared_scalar(problem.scalars())}}},
      .fields = random_bytes("message")};
  if (problem.suite().needs_dst()) workload.command.options.emplace_back("dst", "bench");
  return workload;
}

/// Each operand is as long as the problem allows, and is either in every record or an option.
Workload exponentiating(const ModexpProblem& problem) {
  Workload workload{.command = {"modexp"}};
  std::vector<std::pair<std::string_view, int>> own;
  const auto add = [&](std::string_view name, bool is_own, int bits, const std::optional<Integer>& shared) {
    if (is_own) own.emplace_back(name, bits);
    if (!is_own) workload.command.options.emplace_back(name, "0x" + shared.value_or(0).get_str(16));
  };
  const ModexpProblem::Shape& shape = problem.shape();
  add("base", shape.own.base, shape.bits.base, problem.shared().base);
  add("exponent", shape.own.exponent, shape.bits.exponent, problem.shared().exponent);
  add("modulus", shape.own.modulus, shape.bits.modulus, problem.shared().modulus);
  workload.fields = [own](TestValues& values) {
    std::string fields;
    for (const auto& [name, bits] : own) {
      const Integer odd = values.uniform_bits(bits) | power_of_two(bits - 1) | 1;
      fields += (fields.empty() ? "" : ",") + integer_field(name, odd);
    }
    return fields;
  };
  return workload;
}

/// Each of the fields is below `bound`. No result gets fresh randomness, so that they can be compared.
Workload under_paillier(std::string_view operation, const PaillierPublicKey& key, const Integer& bound,
                        const std::vector<std::string_view>& names) {
  CommandLine command{"paillier", {{"unsigned", ""}}, operation};
  if (names.back() == "nonce") command.options.emplace_back("field", "nonce=nonce");
  if (operation == "add") command.options.emplace_back("intermediate", "");
  return {command, std::string(as_text(private_json(sample_paillier_key(bit_length(key.n))))),
          [bound, names](TestValues& values) {
            std::string fields;
            for (const std::string_view name : names)
              fields += (fields.empty() ? "" : ",") + integer_field(name, values.uniform_below(bound));
            return fields;
          }};
}

/// Only a random nonce goes that way.
Workload encrypting_with_primes(const PaillierPublicKey& key) {
  Workload workload = under_paillier("encrypt", key, key.n, {"value"});
  workload.new_key = workload.key;
  workload.reversal = CommandLine{"paillier", {{"unsigned", ""}}, "decrypt"};
  return workload;
}

/// Each record is a test input of the problem: a key, and then any operand.
Workload with_kem_keys(const MlKemProblem& problem) {
  const ml_kem::Layout& layout = problem.layout();
  if (layout.form == ml_kem::KeyForm::of_job) return kem_workload(problem.type(), layout.task);
  const bool encapsulates = layout.task == KemTask::encapsulate;
  CommandLine command{encapsulates                     ? "encapsulate"
                      : layout.task == KemTask::derive ? "public-key"
                                                       : "decapsulate",
                      {{"key-type", problem.name()}}};
  if (encapsulates) command.options.emplace_back("field", "seed=seed");
  return {command, {}, [=, &type = problem.type()](TestValues& values) {
            const MlKemProblem posed(type, layout.task, layout.form);
            std::vector<Byte> input(posed.input_bytes());
            posed.make_test_input(values, false, input);
            const std::size_t operand =
                (encapsulates ? layout.message : layout.ciphertext).size * sizeof(Quad);
            const std::string key = bytes_field(encapsulates ? "public_key" : "private",
                                                ByteView(input).first(input.size() - operand));
            return operand == 0
                       ? key
                       : key + "," +
                             bytes_field(encapsulates ? "seed" : "ciphertext", ByteView(input).last(operand));
          }};
}

}  // namespace

Workload kem_workload(const PostQuantumType& type, ml_kem::Task task) {
  Workload workload{{"encapsulate", {{"field", "seed=seed"}}},
                    std::string(as_text(new_post_quantum_key(type))),
                    random_bytes("seed", kem_shape(type).randomness_bytes())};
  if (task == KemTask::decapsulate) workload.preparation = std::exchange(workload.command, {"decapsulate"});
  return workload;
}

std::string CommandLine::text() const {
  std::string line(name);
  if (!operation.empty()) line += fmt::format(" {}", operation);
  for (const auto& [option, value] : options)
    line += fmt::format(" --{}{}", option, value.empty() ? "" : value.starts_with("0x") ? " N" : " " + value);
  return line;
}

std::optional<Workload> workload_for(const Kernel& kernel) {
  const std::unique_ptr<Problem> problem = kernel.sample();
  const std::string_view task = kernel.task;
  if (const auto* lattice = dynamic_cast<const MlDsaProblem*>(problem.get())) return with_ml_dsa(*lattice);
  if (task == RsaPrivateProblem::kTask) return decrypting(*problem);
  if (task == RsaPublicProblem::kTask || task.ends_with("-verify")) return verifying(*problem);
  if (task.ends_with("-sign")) return signing(kernel, *problem);
  if (task == RecoveryProblem::kTask) return recovering(static_cast<const RecoveryProblem&>(*problem));
  if (task == EcMulProblem::kTask) {
    const auto& ecmul = static_cast<const EcMulProblem&>(*problem);
    return ecmul.wants_y() ? multiplying(ecmul.curve(), !ecmul.shared_base()) : agreeing(ecmul);
  }
  if (task == HashToCurveProblem::kTask) return hashing(static_cast<const HashToCurveProblem&>(*problem));
  if (const auto* scaled = dynamic_cast<const ScaledProblem*>(problem.get()))
    return multiplying(scaled->curve(), scaled->operand_bytes() != 0, scaled->scalars());
  if (task == X25519Problem::kTask) return Workload{{"ecdh"}, key_pem(*problem), random_bytes("peer")};
  if (const auto* kem = dynamic_cast<const MlKemProblem*>(problem.get())) return with_kem_keys(*kem);
  if (task == ModexpProblem::kTask) return exponentiating(static_cast<const ModexpProblem&>(*problem));
  if (const auto* paillier = dynamic_cast<const PaillierEncryptProblem*>(problem.get()))
    return paillier->has_primes()
               ? encrypting_with_primes(paillier->key())
               : under_paillier("encrypt", paillier->key(), paillier->key().n, {"value", "nonce"});
  if (const auto* paillier = dynamic_cast<const PaillierDecryptProblem*>(problem.get()))
    return under_paillier("decrypt", paillier->key(), paillier->key().n_squared(), {"ciphertext"});
  if (const auto* paillier = dynamic_cast<const PaillierAddProblem*>(problem.get()))
    return under_paillier("add", paillier->key(), paillier->key().n_squared(), {"a", "b"});
  return std::nullopt;
}

}  // namespace gpucrypt::cli
