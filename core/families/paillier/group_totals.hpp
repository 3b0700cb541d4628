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

  using Part = std::vector<Byte>;

  /// The parts that a block has taken. They go back unless it repays them. Only pointers move under the lock.
  class Loan {
   public:
    /// Takes a part of each of `groups` that has one to spare.
    Loan(GroupTotals& totals, std::vector<Limb> groups);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    /// That of the group with this index; empty if it had none.
    ByteView part(std::size_t index) const { return parts_[index]; }
    /// Each of `sums` takes the place of its group's part.
    void repay(const Column& sums);

   private:
    GroupTotals& totals_;
    std::vector<Limb> groups_;
    std::vector<Part> parts_;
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

  std::mutex mutex_;
  std::vector<std::vector<Part>> parts_;
  std::map<Limb, Items::Failure> failures_;
};

}  // namespace gpucrypt
