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

/// The host inverts so many together, and a tree on a GPU narrows until no more are left.
constexpr std::size_t kInvertedTogether = 256;
constexpr std::size_t kTreeTop = 32;

Column negations_on_host(Block& block, const Column& ciphertexts, std::span<const Limb> items,
                         const Routing& keys, std::span<const KeyNumbers> numbers) {
  ColumnBuilder& column = block.builder();
  while (!items.empty()) {
    std::vector<Integer> batch;
    for (const Limb index : items.first(std::min(items.size(), kInvertedTogether))) {
      if (keys[index] != keys[items[0]]) break;
      Item item(index);
      batch.push_back(integer_of(item.integer(ciphertexts)));
    }
    invert_vartime(batch, numbers[keys[items[0]]].n());
    for (std::size_t i = 0; i < batch.size(); ++i) {
      if (batch[i] != 0) column.set(items[i], bytes_of<Limb>(limbs_of(batch[i])));
    }
    items = items.subspan(batch.size());
  }
  return block.put(column);
}

/// Pairs are multiplied on the way up. On the way down, a node's inverse is its parent's times its sibling.
/// The first rows are the items', and the inverse of each row lies `nodes` rows after it.
struct InversionTree {
  /// Each level may have a node with one child.
  static Limb nodes_for(Limb items) { return 2 * items + kLimbBits; }

  /// Needs more leaves than the top has room for.
  InversionTree(std::vector<Limb> leaves, Limb items) {
    const Limb nodes = nodes_for(items);
    for (Limb next = items; leaves.size() > kTreeTop;) {
      const bool reaches_top = leaves.size() <= 2 * kTreeTop;
      SumTree::Plan::Level rising{.doublings = 1, .places = std::exchange(leaves, {})};
      SumTree::Plan::Level falling{.doublings = 1};
      const std::vector<Limb>& children = rising.places;
      up.first_sum = next;
      for (Limb i = 0; i < children.size(); ++i) {
        const Limb pair = i / 2;
        const Limb count = (i ^ 1) < children.size() ? 2 : 1;
        if (i % 2 == 0) {
          leaves.push_back(next++);
          rising.runs.push_back({i, count, leaves.back()});
        }
        falling.runs.push_back({2 * i, count, nodes + children[i]});
        falling.places.push_back(reaches_top ? AddingRuns::kEarlier | pair : nodes + leaves[pair]);
        falling.places.push_back(count == 2 ? children[i ^ 1] : 0);
      }
      up.levels.push_back(std::move(rising));
      down.levels.insert(down.levels.begin(), std::move(falling));
    }
    top = leaves.size();
    down.first_sum = nodes;
  }

  std::size_t top = 0;
  SumTree::Plan up{};
  SumTree::Plan down{};
};

/// Gives nothing if few of the items are right, or if one has no inverse.
std::optional<Column> negations_on_gpu(Block& block, const Field& ciphertexts, std::vector<Limb> items,
                                       const KeyNumbers& key, const SumTree& products) {
  const auto size = static_cast<Limb>(block.size());
  const Column rows = block.make_column(std::size_t{2} * InversionTree::nodes_for(size), key.term_bytes());
  block.visit(TakingTerms{key.in(block), block.column(ciphertexts), rows}, key.explainer());
  std::erase_if(items, [&](Limb item) { return block.error(item) != nullptr; });
  if (items.size() <= kTreeTop) return std::nullopt;

  const InversionTree tree(std::move(items), size);
  const Column top = block.to_host(products.add(block, tree.up, rows, {}), tree.top);
  std::vector<Integer> inverses;
  for (std::size_t i = 0; i < tree.top; ++i) inverses.push_back(from_limbs(as_limbs(top[i])));
  invert_vartime(inverses, key.n());
  if (std::ranges::count(inverses, 0) != 0) return std::nullopt;

  ColumnBuilder& top_inverses = block.builder();
  for (std::size_t i = 0; i < tree.top; ++i) to_little_endian(inverses[i], top_inverses.add(i, rows.width));
  return products.add(block, tree.down, rows, {top_inverses.view(tree.top).data, top_inverses.bytes()});
}

}  // namespace

Column negations(Block& block, const Field& ciphertexts, const Field& values, const Routing& keys,
                 std::span<const KeyNumbers> numbers, const std::deque<SumTree>& trees) {
  std::vector<Limb> items;
  block.for_each_record([&](const Record& record) {
    record.require(ciphertexts);
    if (record.integer(values).is_negative()) items.push_back(static_cast<Limb>(record.index));
  });
  if (items.empty()) return {};

  const Way key = keys[items[0]];
  if (block.is_on_gpu() && keys.of_each.empty() && items.size() > kTreeTop) {
    if (const auto inverses = negations_on_gpu(block, ciphertexts, items, numbers[key], trees[key]))
      return *inverses;
  }
  return negations_on_host(block, block.on_host(ciphertexts), items, keys, numbers);
}

}  // namespace gpucrypt
