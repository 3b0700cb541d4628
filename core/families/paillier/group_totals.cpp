#include "core/families/paillier/group_totals.hpp"

namespace gpucrypt {

GroupTotals::Loan::~Loan() {
  const std::scoped_lock lock(totals_.mutex_);
  for (std::size_t i = 0; i < groups_.size(); ++i)
    totals_.add_part(groups_[i], ByteView(parts_).subspan(i * totals_.part_bytes_, totals_.part_bytes_));
}

std::optional<Limb> GroupTotals::Loan::take_part(Limb group) {
  const std::scoped_lock lock(totals_.mutex_);
  if (group >= totals_.parts_.size() || totals_.parts_[group].empty()) return std::nullopt;
  std::vector<Byte>& parts = totals_.parts_[group];
  const ByteView last = ByteView(parts).last(totals_.part_bytes_);
  parts_.insert(parts_.end(), last.begin(), last.end());
  groups_.push_back(group);
  parts.resize(parts.size() - last.size());
  return groups_.size() - 1;
}

void GroupTotals::Loan::repay(std::span<const Limb> groups, const Column& sums) {
  const std::scoped_lock lock(totals_.mutex_);
  groups_.clear();
  totals_.part_bytes_ = sums.width;
  for (std::size_t i = 0; i < groups.size(); ++i) totals_.add_part(groups[i], sums[i]);
}

void GroupTotals::add_part(Limb group, ByteView part) {
  if (group >= parts_.size()) parts_.resize(group + 1);
  parts_[group].insert(parts_[group].end(), part.begin(), part.end());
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
    column.set(item,
               group < parts_.size() && failure == failures_.end() ? ByteView(parts_[group]) : ByteView());
  }
}

}  // namespace gpucrypt
