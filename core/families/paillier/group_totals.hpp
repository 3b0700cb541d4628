// What the blocks of a sum have added up so far.
#pragma once

#include <map>
#include <mutex>

#include "core/engine/operation.hpp"

namespace gpucrypt {

/// A group's total is in parts, of which there are no more than blocks in progress.
class GroupTotals final : public Totals {
 public:
  /// A group's parts, side by side.
  static constexpr Field kParts{2, "parts", Type::bytes, Field::Role::hidden};

  /// The parts that a block has taken. They go back unless it repays them.
  class Loan {
   public:
    explicit Loan(GroupTotals& totals) : totals_(totals) {}
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    /// Returns its place among `parts`, if the group has one to spare.
    std::optional<Limb> take_part(Limb group);
    ByteView parts() const { return parts_; }
    /// Each of `sums` becomes a part of its group.
    void repay(std::span<const Limb> groups, const Column& sums);

   private:
    GroupTotals& totals_;
    std::vector<Limb> groups_;
    std::vector<Byte> parts_;
  };

  /// A group fails with the first of its items that does.
  void fail(Limb group, std::size_t item, const ItemError& error);

  std::size_t count() const override { return parts_.size(); }
  void read(Items& items) const override;

 private:
  void add_part(Limb group, ByteView part);

  std::mutex mutex_;
  std::size_t part_bytes_ = 0;
  std::vector<std::vector<Byte>> parts_;
  std::map<Limb, Items::Failure> failures_;
};

}  // namespace gpucrypt
