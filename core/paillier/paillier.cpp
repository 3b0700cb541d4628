// paillier: encrypts and decrypts integers, and adds and multiplies them under encryption.
#include <deque>

#include "core/command/key_options.hpp"
#include "core/integers/modexp_problem.hpp"
#include "core/paillier/commands.hpp"
#include "core/paillier/numbers.hpp"
#include "core/paillier/problems.hpp"
#include "core/support/log.hpp"
#include "kernels/paillier/stages.hpp"

namespace gpucrypt {
namespace {

constexpr Field integer_field(int slot, std::string_view name, Field::Role role, bool is_signed = false) {
  return {.slot = slot,
          .name = name,
          .type = Type::integer,
          .role = role,
          .max_bits = kMaxPaillierFieldBits,
          .is_signed = is_signed};
}

// Each of these is an operation's work under one key.

struct Encryption {
  static constexpr Field kValue = integer_field(0, "value", Field::Role::main, true);
  static constexpr Field kNonce{.slot = 1,
                                .name = "nonce",
                                .type = Type::integer,
                                .max_bits = kMaxPaillierFieldBits,
                                .is_secret = true,
                                .is_single_use = true,
                                .consent = Field::Consent::always};
  static constexpr Secrecy kSecrecy = Secrecy::operands;

  explicit Encryption(const Key& key) : encrypting(key.paillier_public()) {}
  const Problem& problem() const { return encrypting; }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    const std::span<Limb> input = as_limbs(packer.add_item(encrypting));
    numbers.write_value(item, kValue, input.last(input.size() / 2));
    if (item.has(kNonce)) return numbers.write_nonce_vartime(item, kNonce, input);
    numbers.draw_nonce(input);
  }

  PaillierEncryptProblem encrypting;
};

struct Decryption {
  static constexpr Field kCiphertext = integer_field(0, "ciphertext", Field::Role::main);
  static constexpr Secrecy kSecrecy = Secrecy::private_key;

  explicit Decryption(const Key& key) : decrypting(key.paillier_private()) {}
  const Problem& problem() const { return decrypting; }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    const LimbView ciphertext = numbers.ciphertext(item, kCiphertext);
    copy_to(ciphertext, as_limbs(packer.add_item(decrypting)).data());
  }

  PaillierDecryptProblem decrypting;
};

struct Addition {
  static constexpr Field kA = integer_field(0, "a", Field::Role::needed);
  static constexpr Field kB = integer_field(1, "b", Field::Role::needed);
  static constexpr Secrecy kSecrecy = Secrecy::none;

  explicit Addition(const Key& key) : adding(key.paillier_public(), 2) {}
  const Problem& problem() const { return adding; }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    const std::span<Limb> input = as_limbs(packer.add_item(adding));
    copy_to(numbers.ciphertext(item, kA), input.data());
    copy_to(numbers.ciphertext(item, kB), input.data() + input.size() / 2);
  }

  PaillierAddProblem adding;
};

/// A power of the ciphertext. A negative value takes that of its inverse, so that a short one stays cheap.
struct Multiplication {
  static constexpr Field kCiphertext = integer_field(0, "ciphertext", Field::Role::needed);
  static constexpr Field kValue = integer_field(1, "value", Field::Role::needed, true);
  static constexpr Secrecy kSecrecy = Secrecy::operands;

  explicit Multiplication(const Key& key) : sorter({.modulus = key.paillier_public().n_squared()}) {}
  const Problem& problem() const { return *sorter.likely_problems().front(); }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    const LimbView ciphertext = numbers.ciphertext(item, kCiphertext);
    const LimbView exponent = numbers.magnitude(item, kValue);
    if (!item.is_negative(kValue)) return sorter.add({.base = ciphertext, .exponent = exponent}, packer);
    const std::vector<Limb> negated = numbers.negated_vartime(ciphertext, kCiphertext);
    sorter.add({.base = negated, .exponent = exponent}, packer);
  }

  ModexpSorter sorter;
};

template <class Work>
class PaillierOperation final : public StatelessOperation {
 public:
  static constexpr bool kDecrypts = std::is_same_v<Work, Decryption>;
  static constexpr ResultField kResult{kDecrypts ? "value" : "ciphertext", Type::integer};

  explicit PaillierOperation(const Arguments& arguments)
      : keys_(arguments.keys().for_purpose(kDecrypts ? KeyPurpose::paillier_decrypt
                                                     : KeyPurpose::paillier_encrypt)),
        is_signed_(arguments.has("signed")) {
    for (const Key& key : keys_.keys()) {
      work_.emplace_back(key);
      numbers_.emplace_back(key.paillier_public(), is_signed_);
    }
    if (kDecrypts && is_signed_ && arguments.text("output-format") == "binary")
      throw JobError("binary records have no sign, so they cannot hold the values of --signed");
    if (std::is_same_v<Work, Encryption> && is_signed_ && arguments.text("input-format") == "binary")
      logger().warn("binary records have no sign, so each is read as positive; give negative values as text");
  }

  /// A signed value has no width, since binary output would lose its sign.
  std::vector<ResultField> results() const override {
    return {kResult.of_width(!kDecrypts ? ciphertext_width() : is_signed_ ? 0 : value_width())};
  }
  std::size_t main_width() const override { return kDecrypts ? ciphertext_width() : value_width(); }
  Secrecy secrecy() const override { return Work::kSecrecy; }
  bool has_secret_results() const override { return kDecrypts; }
  std::string identity() const override { return keys_.identity(); }

  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all;
    for (const Work& work : work_) all.push_back(&work.problem());
    return all;
  }

  void pack(const Item& item, Packer& packer) const override {
    const std::size_t key = key_index(keys_, item);
    packer.add_note(bytes_of<std::size_t>({&key, 1}));
    work_[key].pack(numbers_[key], item, packer);
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    std::size_t key = 0;
    std::memcpy(&key, outcome.note.data(), sizeof key);
    if (!kDecrypts) return numbers_[key].answer_ciphertext(outcome.output, answers);
    if (outcome.status == kNotACiphertext) throw shares_a_factor(Decryption::kCiphertext);
    numbers_[key].answer_value(as_limbs(outcome.output), answers);
  }

 private:
  std::size_t value_width() const {
    return common_width(numbers_, std::mem_fn(&PaillierNumbers::value_bytes));
  }
  std::size_t ciphertext_width() const {
    return common_width(numbers_, std::mem_fn(&PaillierNumbers::ciphertext_bytes));
  }

  KeyRing keys_;
  bool is_signed_;
  std::deque<Work> work_;
  std::vector<PaillierNumbers> numbers_;
};

template <class Work>
BatchCommand operation_of(std::string_view operation, std::vector<Field> fields, std::string_view summary,
                          std::string_view details) {
  fields.push_back(kKeyField);
  return {.name = "paillier",
          .summary = summary,
          .details = details,
          .schema = {std::move(fields)},
          .results = {PaillierOperation<Work>::kResult},
          .make_operation =
              [](const Arguments& arguments) { return std::make_unique<PaillierOperation<Work>>(arguments); },
          .operation = operation};
}

}  // namespace

BatchCommand paillier_command() {
  std::vector<BatchCommand> operations = {
      operation_of<Encryption>("encrypt", {Encryption::kValue, Encryption::kNonce},
                               "Encrypt integers under Paillier's scheme",
                               "A nonce is for known answers. Without one, each item gets a fresh one."),
      operation_of<Decryption>("decrypt", {Decryption::kCiphertext}, "Decrypt Paillier ciphertexts",
                               "A ciphertext of another key mostly gives a meaningless value, and no error."),
      operation_of<Addition>("add", {Addition::kA, Addition::kB},
                             "Add the values of two Paillier ciphertexts",
                             "The result is not re-randomised."),
      operation_of<Multiplication>("mul", {Multiplication::kCiphertext, Multiplication::kValue},
                                   "Multiply the value of a Paillier ciphertext by an integer",
                                   "The result is not re-randomised.")};
  Option operation{.name = "operation",
                   .kind = Option::Kind::value,
                   .help = "What to compute",
                   .positional = true,
                   .required = true};
  for (const BatchCommand& each : operations) operation.choices.push_back(each.operation);
  const Option is_signed{
      .name = "signed",
      .kind = Option::Kind::flag,
      .help = "Values run from -(n/3 - 1) to n/3 - 1, as in python-paillier, not from 0 to n - 1"};
  return {.name = "paillier",
          .summary = "Encrypt integers, and add and multiply them under encryption",
          .details =
              "Keys are python-paillier's JSON, as 'gpucrypt keygen paillier' writes it. A nonce is for "
              "known answers.\n"
              "add and mul do not re-randomise their results.",
          .example = "seq 1 10 | gpucrypt paillier encrypt --key samples/keys/paillier.pub.json --raw",
          .schema = operations.front().schema,
          .results = operations.front().results,
          .options = joined({{operation}, key_options(), {is_signed}}),
          .operations = operations};
}

}  // namespace gpucrypt
