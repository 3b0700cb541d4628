#include "core/families/paillier/group_totals.hpp"

namespace gpucrypt {

GroupTotals::Loan::Loan(GroupTotals& totals, std::vector<Limb> groups)
    : totals_(totals), groups_(std::move(groups)), parts_(groups_.size()) {
  const std::scoped_lock lock(totals_.mutex_);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (groups_[i] >= totals_.parts_.size()) totals_.parts_.resize(groups_[i] + 1);
    std::vector<Part>& spare = totals_.parts_[groups_[i]];
    if (spare.empty()) continue;
    parts_[i] = std::move(spare.back());
    spare.pop_back();
  }
}

GroupTotals::Loan::~Loan() {
  const std::scoped_lock lock(totals_.mutex_);
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    if (!parts_[i].empty()) totals_.parts_[groups_[i]].push_back(std::move(parts_[i]));
  }
}

void GroupTotals::Loan::repay(const Column& sums) {
  for (std::size_t i = 0; i < parts_.size(); ++i) parts_[i].assign(sums[i].begin(), sums[i].end());
}

void GroupTotals::fail(Limb group, std::size_t item, const ItemError& error) {
  const std::scoped_lock lock(mutex_);
  Items::Failure& first = failures_.try_emplace(group, item, error).first->second;
  if (item < first.first) first = {item, error};
}

void GroupTotals::read(Items& items) const {
  ColumnBuilder& column = items.build(kParts);
  for (std::size_t item = 0; item < items.size(); ++item) {
    const Limb group = total_at(items.first() + item);
    const auto failure = failures_.find(group);
    if (failure != failures_.end()) items.fail(item, failure->second.second);
    column.build(item, [&](Buffer& joined) {
      if (group >= parts_.size() || failure != failures_.end()) return;
      for (const Part& part : parts_[group]) joined.append(ByteView(part));
    });
  }
}

}  // namespace gpucrypt
