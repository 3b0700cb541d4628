#include "core/families/rsa/cipher.hpp"

#include <fmt/format.h>

#include "core/command/key_options.hpp"

namespace gpucrypt {

void RsaEncrypter::pack(ByteView message, ByteView label_digest, Packer& packer) const {
  settings_.pad(message, label_digest, problem_.octets_of(packer.add_item(problem_)));
}

ByteView RsaEncrypter::ciphertext_of(const Outcome& outcome) {
  return static_cast<const RsaProblem*>(outcome.problem)->octets_of(outcome.output);
}

RsaDecrypter::RsaDecrypter(const Arguments& arguments)
    : settings_(arguments),
      expected_length_(arguments.number("expect-length", 1, kMaxRsaBits / 8)),
      keys_(arguments.keys().for_purpose(KeyPurpose::decrypt)) {
  for (const Key& key : keys_.keys()) {
    const RsaProblem& problem = problems_.emplace_back(key.rsa_private());
    SecretBytes exponent(problem.modulus_bytes());
    to_octets(key.rsa_private().d, exponent);
    rejections_.emplace(&problem, ImplicitRejection(exponent));
  }
  // How the ciphertexts were made is a fact, which the user may know better than the key.
  settings_.overrules_keys = arguments.has("padding") || arguments.has("hash") || arguments.has("mgf1-hash");
  settings_.require_fit(keys_.keys());
}

std::vector<const Problem*> RsaDecrypter::problems() const {
  std::vector<const Problem*> all(problems_.size());
  std::ranges::transform(problems_, all.begin(), [](const Problem& problem) { return &problem; });
  return all;
}

std::size_t RsaDecrypter::ciphertext_width() const {
  return common_width(problems_, [](const RsaProblem& problem) { return problem.modulus_bytes(); });
}

std::string RsaDecrypter::advice_when_all_fail() const {
  if (!oaep_failed_) return {};
  return "every record failed. If the key is right, the usual causes are OAEP with SHA-1, the default of "
         "OpenSSL and many libraries (--hash sha1), and Java's SHA-256 with MGF1-SHA-1 (--mgf1-hash sha1)";
}

void RsaDecrypter::pack(const Item& item, Packer& packer) const {
  const RsaProblem& problem = problems_[key_index(keys_, item)];
  ByteView ciphertext = item.bytes(kCiphertextField);
  if (ciphertext.size() == problem.modulus_bytes() + 1 && ciphertext[0] == 0)
    ciphertext = ciphertext.subspan(1);
  // A number may have lost its leading zeros, but not many. Only OAEP would notice a cut by itself.
  constexpr std::size_t kMostLostZeros = 4;
  const bool cut =
      settings_.padding == RsaPadding::pkcs1 && ciphertext.size() + kMostLostZeros < problem.modulus_bytes();
  if (ciphertext.empty() || cut || ciphertext.size() > problem.modulus_bytes()) {
    throw ItemError(ErrorCode::bad_length,
                    fmt::format("ciphertext: {} bytes, but those of {} have {}; check --key and --encoding",
                                ciphertext.size(), problem.name(), problem.modulus_bytes()));
  }
  const ByteSpan block = problem.octets_of(packer.add_item(problem));
  copy_to(ciphertext, block.last(ciphertext.size()).data());
  require_below_modulus(problem.modulus(), block, kCiphertextField);
  packer.add_note(settings_.label_digest(item).view());
}

ByteView RsaDecrypter::open(const Outcome& outcome) const {
  const auto& problem = static_cast<const RsaProblem&>(*outcome.problem);
  const ByteSpan block = problem.octets_of(outcome.output);
  std::size_t size = block.size();
  if (settings_.padding == RsaPadding::pkcs1 && expected_length_) {
    // A length that can fail shows bad padding anyway, so a substitute would hide nothing, and might pass.
    size = select(has_pkcs1_padding(block, *expected_length_), *expected_length_, 0);
  } else if (settings_.padding == RsaPadding::pkcs1) {
    size = rejections_.at(&problem).unpad(block, problem.octets_of(outcome.input));
  } else if (settings_.padding == RsaPadding::oaep) {
    const Oaep::Opened opened =
        settings_.oaep.unpad(block, outcome.note.first(settings_.default_digest.size));
    if (!opened.valid.reveal()) {
      oaep_failed_ = true;
      throw ItemError(ErrorCode::decryption_failed, "ciphertext: decryption failed");
    }
    size = opened.size;
  }
  if (size != expected_length_.value_or(size)) {
    throw ItemError(ErrorCode::bad_length,
                    "plaintext: not of the length that --expect-length gives; check the key");
  }
  return block.last(size);
}

void require_below_modulus(ByteView modulus, ByteView octets, const Field& field) {
  if (is_below(octets, modulus)) return;
  throw ItemError(ErrorCode::out_of_range,
                  fmt::format("{}: not below the modulus; is it meant for another key?", field.name));
}

}  // namespace gpucrypt
