#include "core/families/paillier/groupings.hpp"

#include <fmt/format.h>

#include <numeric>

namespace gpucrypt {

// An item whose group cannot be read stops the job, since any of the totals might lack it.
std::vector<GroupTotals::Term> NumberedGroups::terms_of(Block& block) {
  std::vector<Term> terms;
  terms.reserve(block.size() * features_);
  for (Limb item = 0; item < block.size(); ++item) {
    try {
      const Record record(block, item);
      if (block.has(kGroupRows)) {
        add_row(record.bytes(kGroupRows), item, terms);
      } else {
        terms.push_back({block.has(kGroups) ? total_of(record.integer(kGroups), 0) : 0, item});
      }
    } catch (const ItemError& error) {
      throw StoppedByItem(error.what(), block.items().first() + item, error.code());
    }
  }
  return terms;
}

void NumberedGroups::add_row(ByteView row, Limb item, std::vector<Term>& terms) const {
  const std::size_t width = row.size() / features_;
  if (width == 0 || width * features_ != row.size())
    throw ItemError(ErrorCode::bad_length, "group_rows: not a number of one width for each of the features");
  for (Limb feature = 0; feature < features_; ++feature)
    terms.push_back({total_of(little_endian(row.subspan(feature * width, width)), feature), item});
}

// The features take turns, since the highest group is known only at the end.
Limb NumberedGroups::total_of(const Number& group, Limb feature) const {
  const Limb most = kMostTotals / features_;
  if (group.fits(sizeof(Limb)) && group[0] < most) return group[0] * features_ + feature;
  throw ItemError(ErrorCode::limit_exceeded,
                  fmt::format("groups: the limit is {}; number them from 0, without gaps", most - 1));
}

Limb NumberedGroups::total_at(std::size_t place) const {
  const std::size_t groups = count() / features_;
  return groups == 0 ? 0 : static_cast<Limb>(place % groups * features_ + place / groups);
}

std::vector<GroupTotals::Term> NamedGroups::terms_of(Block& block) {
  std::vector<Term> terms;
  std::unordered_map<Name, Limb> met;
  block.for_each_record([&](const Record& record) {
    const Name name = record.gives(kGroup) ? Name(record.text(kGroup)) : std::nullopt;
    auto known = met.find(name);
    if (known == met.end())
      known = met.emplace(name, total_of(name, block.items().first() + record.index)).first;
    terms.push_back({known->second, static_cast<Limb>(record.index)});
  });
  return terms;
}

Limb NamedGroups::total_of(Name name, std::size_t item) {
  const std::scoped_lock lock(naming_);
  if (const auto known = totals_.find(name); known != totals_.end()) {
    std::size_t& first = groups_[known->second].first_item;
    first = std::min(first, item);
    return known->second;
  }
  if (groups_.size() == kMostTotals)
    throw JobError(
        fmt::format("the limit is {} groups; split the input by group, and sum each part", kMostTotals));
  const Named& added = groups_.emplace_back(Named{std::optional<std::string>(name), item});
  return totals_[Name(added.name)] = static_cast<Limb>(groups_.size() - 1);
}

void NamedGroups::conclude() {
  order_.resize(groups_.size());
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::sort(order_, {}, [&](Limb total) { return groups_[total].first_item; });
}

void NamedGroups::read(Items& items) const {
  GroupTotals::read(items);
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (const auto& name = groups_[order_[items.first() + item]].name)
      items.build(kGroup).set(item, as_bytes(*name));
  }
}

}  // namespace gpucrypt
