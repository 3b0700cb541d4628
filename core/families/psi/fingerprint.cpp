#include "core/families/psi/fingerprint.hpp"

#include <fmt/format.h>
#include <openssl/sha.h>

#include <bit>

#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/rounded_number.hpp"
#include "kernels/hash/hasher.hpp"

namespace gpucrypt::psi {
namespace {

/// A core overlaps hashes that follow each other closely. OpenSSL has no call for several short messages, so
/// they are padded here: that takes 38 ns for each, where SHA256_Init, _Update and _Final take 66 ns.
constexpr std::size_t kHashedTogether = 32;
/// The padding takes at least a byte, and eight for the length.
constexpr std::size_t kMostBytesInBlock = SHA256_CBLOCK - 9;

}  // namespace

Fingerprinter::Fingerprinter(Normalization normalization, std::size_t rows) : normalization_(normalization) {
  fingerprints_.reserve(rows);
}

void Fingerprinter::add(std::string_view identifier) {
  if (normalization_ == Normalization::text) identifier = normal_form(identifier, normal_);
  if (is_rounded_number(trim(identifier)))
    throw ItemError(ErrorCode::bad_encoding, fmt::format("identifier: {}", kRoundedNumber));

  Fingerprint& fingerprint = fingerprints_.emplace_back(Fingerprint{});
  if (identifier.size() > kMostBytesInBlock) {
    const Digest digest = Hasher(Hash::sha256).update(as_bytes(identifier)).finish();
    copy_to(digest.view().first(fingerprint.size()), fingerprint.data());
  } else if (!identifier.empty()) {
    auto& [block, row] = waiting_.emplace_back();
    row = fingerprints_.size() - 1;
    block = {};
    *copy_to(as_bytes(identifier), block.data()) = 0x80;
    const Limb bits = swap_bytes(static_cast<Limb>(8 * identifier.size()));
    std::memcpy(block.end() - sizeof bits, &bits, sizeof bits);
    if (waiting_.size() == kHashedTogether) hash_waiting();
  }
}

void Fingerprinter::hash_waiting() {
  std::array<SHA256_CTX, kHashedTogether> states;
  for (std::size_t i = 0; i < waiting_.size(); ++i) SHA256_Init(&states[i]);
  for (std::size_t i = 0; i < waiting_.size(); ++i) SHA256_Transform(&states[i], waiting_[i].block.data());
  for (std::size_t i = 0; i < waiting_.size(); ++i) {
    std::array<Limb, sizeof(Fingerprint) / kLimbBytes> words;
    std::transform(states[i].h, states[i].h + words.size(), words.begin(),
                   [](Limb word) { return swap_bytes(word); });
    fingerprints_[waiting_[i].row] = std::bit_cast<Fingerprint>(words);
  }
  explicit_bzero(states.data(), sizeof states);
  waiting_.clear();
}

std::span<const Fingerprint> Fingerprinter::finish() {
  hash_waiting();
  return fingerprints_;
}

}  // namespace gpucrypt::psi
