// Runs paillier_sum as a tree. Each round cuts every group into runs and has the engine add up each run,
// until a group has one term left. A last round gives that fresh randomness.
#pragma once

#include "core/engine/engine.hpp"
#include "core/families/paillier/sum.hpp"
#include "core/frontends/api/column_feed.hpp"

namespace gpucrypt {

class Summation {
 public:
  /// Runs the engine on `count` items.
  using Round = std::function<std::unique_ptr<ResultTable>(std::size_t count, const ItemReader& read)>;

  /// `columns` have `size` items. Throws a StoppedByItem for one whose group cannot be read.
  Summation(const PaillierSum& sum, const std::deque<BorrowedColumn>& columns, std::size_t size,
            std::atomic<std::size_t>& done);

  /// Returns a result for each group. A group fails with the first of its ciphertexts that does, unless
  /// `fail_fast` makes that a StoppedByItem.
  std::unique_ptr<ResultTable> run(const Round& round, bool fail_fast);

 private:
  /// Stretch i of a list is from element i up to element i + 1.
  using Bounds = std::vector<std::size_t>;

  void sort_into_groups(const BorrowedColumn& groups);
  void read_runs(const Field& field, const Bounds& runs, std::size_t first, std::size_t count, Items& items,
                 JsonMembers& json) const;
  void write_term(std::size_t place, ByteSpan term, Items& scratch, JsonMembers& json) const;

  const PaillierSum& sum_;
  const BorrowedColumn* ciphertexts_ = nullptr;
  std::size_t size_;
  std::atomic<std::size_t>& done_;

  Bounds groups_;                       ///< Of the terms of the next round.
  std::vector<std::size_t> order_;      ///< The ciphertexts by group; empty if there are no groups.
  std::unique_ptr<ResultTable> terms_;  ///< Null until the first round has turned the ciphertexts into these.
};

}  // namespace gpucrypt
