#include "core/families/paillier/negations.hpp"

#include "core/families/integers/limbs.hpp"
#include "core/plumbing/support/invert_together.hpp"

namespace gpucrypt {
namespace {

/// Zero stands for none.
std::vector<Integer> inverses_vartime(std::span<const Integer> numbers, const Integer& modulus) {
  const auto multiply = [&](const Integer& a, const Integer& b) -> Integer { return a * b % modulus; };
  const auto invert = [&](Integer& number) {
    return mpz_invert(number.get_mpz_t(), number.get_mpz_t(), modulus.get_mpz_t()) != 0;
  };
  std::vector<Integer> inverses;
  if (invert_together(numbers, Integer(1), multiply, invert, inverses)) return inverses;

  inverses.assign(numbers.begin(), numbers.end());
  for (Integer& number : inverses) {
    if (!invert(number)) number = 0;
  }
  return inverses;
}

}  // namespace

void Negations::add(const PaillierNumbers& key, std::size_t index, LimbView ciphertext) {
  Pending& pending = pending_[&key];
  pending.indices.push_back(index);
  pending.ciphertexts.push_back(from_limbs(ciphertext));
}

void Negations::compute_vartime() {
  for (const auto& [key, pending] : std::exchange(pending_, {})) {
    const Integer& n = key->n();
    const Integer n_squared = n * n;
    std::vector<Integer> residues;
    for (const Integer& ciphertext : pending.ciphertexts) residues.emplace_back(ciphertext % n);

    // Products modulo n are cheaper, and one step of Newton's iteration goes from there to n^2.
    const std::vector<Integer> inverses = inverses_vartime(residues, n);
    for (std::size_t i = 0; i < inverses.size(); ++i) {
      const Integer correction = n_squared + 2 - pending.ciphertexts[i] * inverses[i] % n_squared;
      negated_[pending.indices[i]] = limbs_of(inverses[i] * correction % n_squared);
    }
  }
}

LimbView Negations::of(std::size_t index, const Field& field) const {
  if (negated_[index].empty()) throw shares_a_factor(field);
  return negated_[index];
}

}  // namespace gpucrypt
