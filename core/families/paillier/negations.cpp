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

/// Products modulo n are cheaper, and one step of Newton's iteration goes from there to n^2.
void invert_vartime(std::span<Integer> ciphertexts, const Integer& n) {
  const Integer n_squared = n * n;
  std::vector<Integer> residues;
  for (const Integer& ciphertext : ciphertexts) residues.emplace_back(ciphertext % n);
  const std::vector<Integer> inverses = inverses_vartime(residues, n);
  for (std::size_t i = 0; i < inverses.size(); ++i)
    ciphertexts[i] = inverses[i] * (n_squared + 2 - ciphertexts[i] * inverses[i] % n_squared) % n_squared;
}

}  // namespace

Column negations(Block& block, const Field& ciphertexts, const Field& values, const Routing& keys,
                 std::span<const KeyNumbers> numbers) {
  constexpr std::size_t kInvertedTogether = 256;
  ColumnBuilder& column = block.builder();
  std::vector<std::size_t> items;
  std::vector<Integer> pending;
  const auto invert = [&] {
    if (items.empty()) return;
    invert_vartime(pending, numbers[keys[items[0]]].n());
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (pending[i] != 0) column.set(items[i], bytes_of<Limb>(limbs_of(pending[i])));
    }
    items.clear();
    pending.clear();
  };

  block.for_each_record([&](const Record& record) {
    record.require(ciphertexts);
    if (!record.integer(values).is_negative()) return;
    if (items.size() == kInvertedTogether || (!items.empty() && keys[items[0]] != keys[record.index]))
      invert();
    pending.push_back(integer_of(record.integer(ciphertexts)));
    items.push_back(record.index);
  });
  invert();
  return block.put(column);
}

}  // namespace gpucrypt
