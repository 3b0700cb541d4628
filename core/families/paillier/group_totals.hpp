// What the blocks of a sum have added up so far.
#pragma once

#include <map>
#include <mutex>

#include "core/engine/operation.hpp"

namespace gpucrypt {

/// A group's total is in parts, of which there are no more than blocks in progress.
class GroupTotals : public Totals {
 public:
  /// Each total up to the highest takes memory, so a stray large number is refused.
  static constexpr Limb kMostTotals = 1 << 24;

  /// An item of a block, and a total that it adds to.
  struct Term {
    Limb group;
    Limb item;

    auto operator<=>(const Term&) const = default;
  };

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

  /// Any number of threads may ask.
  virtual std::vector<Term> terms_of(Block& block) = 0;

  /// A group fails with the first of its items that does.
  void fail(Limb group, std::size_t item, const ItemError& error);

  std::size_t count() const override { return parts_.size(); }
  void read(Items& items) const override;

 private:
  /// The group whose total is given in that place.
  virtual Limb total_at(std::size_t place) const = 0;
  void add_part(Limb group, ByteView part);

  std::mutex mutex_;
  std::size_t part_bytes_ = 0;
  std::vector<std::vector<Byte>> parts_;
  std::map<Limb, Items::Failure> failures_;
};

}  // namespace gpucrypt
