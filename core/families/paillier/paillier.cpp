// paillier: encrypts and decrypts integers, and adds and multiplies them under encryption.
#include <deque>

#include "core/command/key_options.hpp"
#include "core/families/integers/modexp_problem.hpp"
#include "core/families/paillier/commands.hpp"
#include "core/families/paillier/negations.hpp"
#include "core/families/paillier/numbers.hpp"
#include "core/families/paillier/problems.hpp"
#include "core/families/paillier/refresher.hpp"
#include "kernels/paillier/stages.hpp"

namespace gpucrypt {
namespace {

constexpr Field ciphertext_field(int slot, std::string_view name, Field::Role role) {
  return {slot, name, Type::integer, role, kMaxPaillierFieldBits};
}

constexpr Field value_field(int slot, Field::Role role) {
  return {.slot = slot,
          .name = "value",
          .type = Type::integer,
          .role = role,
          .max_bits = kMaxPaillierFieldBits,
          .is_signed = true,
          .is_secret = true};
}

// Each of these is an operation's work under one key.

struct Encryption {
  static constexpr Field kValue = value_field(0, Field::Role::main);
  static constexpr Field kNonce{.slot = 1,
                                .name = "nonce",
                                .type = Type::integer,
                                .max_bits = kMaxPaillierFieldBits,
                                .is_secret = true,
                                .is_single_use = true,
                                .consent = Field::Consent::always};

  explicit Encryption(const Key& key)
      : encrypting(quickest_encryption(key, PaillierEncryptProblem::Operand::value)),
        with_given_nonce(key.paillier_public()) {}
  const Problem& problem() const { return encrypting; }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    const std::span<Limb> input = as_limbs(packer.add_item(item.has(kNonce) ? with_given_nonce : encrypting));
    numbers.write_value(item, kValue, input.last(input.size() / 2));
    if (item.has(kNonce)) return numbers.write_nonce_vartime(item, kNonce, input);
    numbers.draw_nonce(input);
  }

  PaillierEncryptProblem encrypting;
  PaillierEncryptProblem with_given_nonce;
};

struct Decryption {
  static constexpr Field kCiphertext = ciphertext_field(0, "ciphertext", Field::Role::main);

  explicit Decryption(const Key& key) : decrypting(key.paillier_private()) {}
  const Problem& problem() const { return decrypting; }

  void pack(const PaillierNumbers& numbers, const Item& item, Packer& packer) const {
    // Other programs write 1 for an empty sum, and nobody decrypts a plain 1.
    const LimbView number = item.integer(kCiphertext);
    copy_to(is_one(number) ? number : numbers.ciphertext(item, kCiphertext),
            as_limbs(packer.add_item(decrypting)).data());
  }

  PaillierDecryptProblem decrypting;
};

struct Addition {
  static constexpr Field kA = ciphertext_field(0, "a", Field::Role::needed);
  static constexpr Field kB = ciphertext_field(1, "b", Field::Role::needed);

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
  static constexpr Field kCiphertext = ciphertext_field(0, "ciphertext", Field::Role::needed);
  static constexpr Field kValue = value_field(1, Field::Role::needed);

  explicit Multiplication(const Key& key) : sorter({.modulus = key.paillier_public().n_squared()}) {}
  const Problem& problem() const { return *sorter.likely_problems().front(); }

  void pack(const PaillierNumbers& numbers, const Item& item, const Negations& negations,
            Packer& packer) const {
    const LimbView ciphertext = numbers.ciphertext(item, kCiphertext);
    const LimbView exponent = numbers.magnitude(item, kValue);
    const LimbView base = item.is_negative(kValue) ? negations.of(item.index(), kCiphertext) : ciphertext;
    sorter.add({.base = base, .exponent = exponent}, packer);
  }

  ModexpSorter sorter;
};

bool is_signed(const Arguments& arguments) {
  if (arguments.has("signed") && arguments.has("unsigned"))
    throw JobError("--signed and --unsigned exclude each other");
  return !arguments.has("unsigned");
}

/// An item's note is the index of its key. A sum or product is refreshed in a second round.
template <class Work>
class PaillierOperation final : public Operation {
 public:
  static constexpr bool kDecrypts = std::is_same_v<Work, Decryption>;
  static constexpr bool kMultiplies = std::is_same_v<Work, Multiplication>;
  static constexpr bool kCombines = !kDecrypts && !std::is_same_v<Work, Encryption>;
  static constexpr ResultField kResult{kDecrypts ? "value" : "ciphertext", Type::integer};

  explicit PaillierOperation(const Arguments& arguments)
      : keys_(arguments.keys().for_purpose(kDecrypts ? KeyPurpose::paillier_decrypt
                                                     : KeyPurpose::paillier_encrypt)) {
    for (const Key& key : keys_.keys()) {
      work_.emplace_back(key);
      numbers_.emplace_back(key.paillier_public(), is_signed(arguments));
      if (kCombines && Refresher::is_wanted(arguments)) refreshers_.emplace_back(key);
    }
  }

  std::vector<ResultField> results() const override {
    return {kResult.of_width(kDecrypts ? value_width() : ciphertext_width())};
  }
  std::size_t main_width() const override { return kDecrypts ? ciphertext_width() : value_width(); }
  Secrecy secrecy() const override { return kDecrypts ? Secrecy::private_key : Secrecy::operands; }
  bool has_secret_results() const override { return kDecrypts; }
  std::string identity() const override { return keys_.identity(); }
  int rounds() const override { return refreshers_.empty() ? 1 : 2; }

  std::vector<const Problem*> problems() const override {
    std::vector<const Problem*> all;
    for (const Refresher& refresher : refreshers_) all.push_back(&refresher.problem());
    for (const Work& work : work_) {
      all.push_back(&work.problem());
      if constexpr (std::is_same_v<Work, Encryption>) all.push_back(&work.with_given_nonce);
    }
    return all;
  }

  std::unique_ptr<Codec> make_codec() const override { return std::make_unique<PaillierCodec>(*this); }

 private:
  class PaillierCodec final : public Codec {
   public:
    explicit PaillierCodec(const PaillierOperation& job) : job_(job) {}

    void preview(const Items& strip) override {
      if (!kMultiplies) return;
      for (std::size_t i = 0; i < strip.size(); ++i) {
        try {
          if (strip.failure(i) != nullptr || !strip[i].is_negative(Multiplication::kValue)) continue;
          const PaillierNumbers& numbers = job_.numbers_[key_index(job_.keys_, strip[i])];
          negations_.add(numbers, i, numbers.ciphertext(strip[i], Multiplication::kCiphertext));
        } catch (const ItemError&) {
          continue;  // `pack` meets the same error.
        }
      }
      negations_.compute_vartime();
    }

    void pack(const Item& item, Packer& packer) override {
      const std::size_t key = key_index(job_.keys_, item);
      packer.add_note(bytes_of<std::size_t>({&key, 1}));
      if constexpr (kMultiplies) {
        job_.work_[key].pack(job_.numbers_[key], item, negations_, packer);
      } else {
        job_.work_[key].pack(job_.numbers_[key], item, packer);
      }
    }

    void repack(const Outcome& outcome, Packer& packer) override {
      const std::size_t key = key_of(outcome);
      packer.add_note(outcome.note);
      job_.refreshers_[key].pack(job_.numbers_[key], outcome.output, packer);
    }

    void finish(const Outcome& outcome, Answers& answers) override {
      const PaillierNumbers& numbers = job_.numbers_[key_of(outcome)];
      if (kCombines) return numbers.answer_combination(outcome.output, answers);
      if (!kDecrypts) return numbers.answer_ciphertext(outcome.output, answers);
      if (outcome.status == kNotACiphertext) throw shares_a_factor(Decryption::kCiphertext);
      numbers.answer_value(as_limbs(outcome.output), answers);
    }

   private:
    const PaillierOperation& job_;
    Negations negations_;
  };

  static std::size_t key_of(const Outcome& outcome) {
    std::size_t key = 0;
    std::memcpy(&key, outcome.note.data(), sizeof key);
    return key;
  }

  std::size_t value_width() const {
    return common_width(numbers_, std::mem_fn(&PaillierNumbers::value_bytes));
  }
  std::size_t ciphertext_width() const {
    return common_width(numbers_, std::mem_fn(&PaillierNumbers::ciphertext_bytes));
  }

  KeyRing keys_;
  std::deque<Work> work_;
  std::vector<PaillierNumbers> numbers_;
  std::deque<Refresher> refreshers_;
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
          .scaling_exponents = std::is_same_v<Work, Encryption>
                                   ? std::vector<std::string_view>()
                                   : std::vector<std::string_view>{"e", "exponent"},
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
      operation_of<Decryption>(
          "decrypt", {Decryption::kCiphertext}, "Decrypt Paillier ciphertexts",
          "Under a wrong key, one value in three is out of range and fails; the others are noise."),
      operation_of<Addition>("add", {Addition::kA, Addition::kB},
                             "Add the values of two Paillier ciphertexts",
                             "The result gets fresh randomness."),
      operation_of<Multiplication>("mul", {Multiplication::kCiphertext, Multiplication::kValue},
                                   "Multiply the value of a Paillier ciphertext by an integer",
                                   "The result gets fresh randomness.")};
  Option operation{.name = "operation",
                   .kind = Option::Kind::value,
                   .help = "What to compute",
                   .positional = true,
                   .required = true};
  for (const BatchCommand& each : operations) operation.choices.push_back(each.operation);
  const std::vector<Option> signs = {
      {.name = "signed",
       .kind = Option::Kind::flag,
       .help = "Values run from -(n/3 - 1) to n/3 - 1, as in python-paillier",
       .fallback = "true",
       .opposite = "unsigned"},
      {.name = "unsigned", .kind = Option::Kind::flag, .help = "Values run from 0 to n - 1"}};
  return {.name = "paillier",
          .summary = "Encrypt integers, and add and multiply them under encryption",
          .details =
              "Keys are python-paillier's JSON, as 'gpucrypt keygen paillier' writes it. A nonce is for "
              "known answers.",
          .example = "seq 1 10 | gpucrypt paillier encrypt --key samples/keys/paillier.pub.json --raw",
          .schema = operations.front().schema,
          .results = operations.front().results,
          .options = joined({{operation}, key_options(), signs, {intermediate_option()}}),
          .operations = operations};
}

}  // namespace gpucrypt
