// Which totals the items of a sum add to, and the order in which those are given.
#pragma once

#include <deque>
#include <unordered_map>

#include "core/families/paillier/group_totals.hpp"

namespace gpucrypt {

/// Groups numbered from 0. With several features, an item is in one group of each, and the totals are those
/// of the first feature, then those of the second, and so on; each has as many.
class NumberedGroups final : public GroupTotals {
 public:
  static constexpr Field kGroups{1, "groups", Type::integer, Field::Role::optional, 64};
  /// A little-endian number for each feature, all of one width.
  static constexpr Field kGroupRows{
      .slot = 3, .name = "group_rows", .type = Type::bytes, .option = "features"};

  explicit NumberedGroups(Limb features) : features_(features) {}

  std::vector<Term> terms_of(Block& block) override;
  std::size_t count() const override { return round_up<std::size_t>(GroupTotals::count(), features_); }

 private:
  Limb total_at(std::size_t place) const override;
  Limb total_of(const Number& group, Limb feature) const;
  void add_row(ByteView row, Limb item, std::vector<Term>& terms) const;

  Limb features_;
};

/// Groups named by any text, in the order of their first items. Items without a name are one more group.
class NamedGroups final : public GroupTotals {
 public:
  static constexpr Field kGroup{
      .slot = 1, .name = "group", .type = Type::text, .may_be_blank = true, .takes_integers = true};

  std::vector<Term> terms_of(Block& block) override;
  void conclude() override;
  /// Also gives each its `kGroup`.
  void read(Items& items) const override;

 private:
  using Name = std::optional<std::string_view>;

  struct Named {
    std::optional<std::string> name;
    std::size_t first_item;
  };

  Limb total_at(std::size_t place) const override { return order_[place]; }
  Limb total_of(Name name, std::size_t item);

  std::mutex naming_;
  std::deque<Named> groups_;
  std::unordered_map<Name, Limb> totals_;  ///< Its names lie in `groups_`.
  std::vector<Limb> order_;
};

}  // namespace gpucrypt
