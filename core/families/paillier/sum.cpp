#include "core/families/paillier/sum.hpp"

#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/families/paillier/group_totals.hpp"
#include "core/families/paillier/key_numbers.hpp"
#include "core/families/paillier/sum_tree.hpp"

namespace gpucrypt {
namespace {

constexpr Field kCiphertexts{0, "ciphertexts", Type::integer, Field::Role::main, kMaxPaillierFieldBits};
constexpr Field kGroups{1, "groups", Type::integer, Field::Role::optional, 64};
constexpr ResultField kSumResult{"ciphertext", Type::integer};

/// Each group up to the highest takes memory, so a stray large number is refused.
constexpr Limb kMostGroups = 1 << 24;

/// An item whose group cannot be read stops the job, since any of the totals might lack it.
std::vector<Limb> groups_of(Block& block) {
  std::vector<Limb> groups(block.size());
  for (std::size_t item = 0; item < block.size() && block.has(kGroups); ++item) {
    try {
      const Number group = Record(block, item).integer(kGroups);
      groups[item] = group[0];
      if (group.fits(sizeof(Limb)) && group[0] < kMostGroups) continue;
      throw ItemError(
          ErrorCode::limit_exceeded,
          fmt::format("groups: the limit is {}; number them from 0, without gaps", kMostGroups - 1));
    } catch (const ItemError& error) {
      throw StoppedByItem(error.what(), block.items().first() + item, error.code());
    }
  }
  return groups;
}

class PaillierSum final : public Operation {
 public:
  PaillierSum(const Key& key, bool refreshes)
      : numbers_(key.paillier_public(), false),
        tree_(key.paillier_public()),
        refresher_(key),
        refreshes_(refreshes) {}

  std::vector<ResultField> results() const override {
    return {kSumResult.of_width(numbers_.ciphertext_bytes())};
  }
  std::size_t item_bytes() const override { return numbers_.term_bytes(); }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override {
    return {&tree_.typical_problem(), &refresher_.problem()};
  }
  std::string identity() const override { return {}; }
  std::unique_ptr<JobState> begin_job() const override { return std::make_unique<GroupTotals>(); }

  void run(Block& block) const override {
    block.has(GroupTotals::kParts) ? give_totals(block)
                                   : add_to(*static_cast<GroupTotals*>(block.state()), block);
  }

 private:
  /// The block also takes in a part of each of its groups, so that those do not pile up.
  void add_to(GroupTotals& totals, Block& block) const {
    if (!block.has(kCiphertexts)) throw JobError("paillier_sum needs ciphertexts");
    const std::vector<Limb> groups = groups_of(block);
    std::vector<std::pair<Limb, Limb>> sorted;
    for (Limb item = 0; item < block.size(); ++item) sorted.emplace_back(groups[item], item);
    if (!std::ranges::is_sorted(groups)) std::ranges::sort(sorted);

    GroupTotals::Loan loan(totals);
    SumTree::Terms terms;
    std::vector<Limb> distinct;
    for (const auto& [group, item] : sorted) {
      if (distinct.empty() || distinct.back() != group) {
        distinct.push_back(group);
        terms.begin_sum();
        if (const std::optional<Limb> part = loan.take_part(group))
          terms.places.push_back(AddingRuns::kEarlier | *part);
      }
      terms.places.push_back(item);
    }

    const SumTree::Plan plan = SumTree::plan(std::move(terms), block.size());
    const Column room = block.make_column(plan.rows, numbers_.term_bytes());
    block.visit(TakingTerms{numbers_.in(block), block.column(kCiphertexts), room}, numbers_.explainer());
    const Column sums = block.to_host(tree_.add(block, plan, room, loan.parts()), distinct.size());
    loan.repay(distinct, sums);
    for (std::size_t item = 0; item < block.size(); ++item) {
      if (const ItemError* error = block.error(item))
        totals.fail(groups[item], block.items().first() + item, *error);
    }
  }

  void give_totals(Block& block) const {
    const Column parts = block.items()[GroupTotals::kParts];
    SumTree::Terms terms;
    for (std::size_t item = 0; item < block.size(); ++item) {
      terms.begin_sum();
      for (std::size_t part = 0; part < parts[item].size() / numbers_.term_bytes(); ++part)
        terms.places.push_back(AddingRuns::kEarlier | static_cast<Limb>(terms.places.size()));
    }
    const ByteView all_parts(parts.data, terms.places.size() * numbers_.term_bytes());
    const SumTree::Plan plan = SumTree::plan(std::move(terms), 0);
    const Column room = block.make_column(plan.rows, numbers_.term_bytes());
    const Column sums = tree_.add(block, plan, room, all_parts);
    if (refreshes_) return block.compute(refresher_.route(numbers_.in(block), sums, block.result(0)));
    block.visit(GivingTotals{numbers_.in(block), sums, block.result(0)});
  }

  KeyNumbers numbers_;
  SumTree tree_;
  Refresher refresher_;
  bool refreshes_;
};

}  // namespace

BatchCommand paillier_sum_command() {
  return {.name = "paillier",
          .summary = "Add the values of all Paillier ciphertexts, or of those in each group",
          .details =
              "The result has one ciphertext, or one for each group from 0 to the highest that is named.\n"
              "Each gets fresh randomness.",
          .schema = {{kCiphertexts, kGroups}},
          .results = {kSumResult},
          .options = joined({key_options(), {intermediate_option()}}),
          .make_operation = [](const Arguments& arguments) {
            const KeyRing ring = arguments.keys().for_purpose(KeyPurpose::paillier_encrypt);
            if (ring.keys().size() > 1) throw JobError("--key: a sum takes one key, not several");
            return std::make_unique<PaillierSum>(ring.keys().front(), Refresher::is_wanted(arguments));
          }};
}

}  // namespace gpucrypt
