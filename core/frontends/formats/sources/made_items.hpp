// Items that no input holds: the empty ones of --count, or the totals of a sum. Each counts as a byte.
#pragma once

#include <atomic>

#include "core/engine/operation.hpp"
#include "core/frontends/formats/sources/item_source.hpp"

namespace gpucrypt {

class MadeItems final : public ItemSource {
 public:
  explicit MadeItems(std::size_t count) : count_(count) {}
  /// `totals` must outlast it.
  explicit MadeItems(const Totals& totals) : count_(totals.count()), totals_(&totals) {}

  std::optional<std::uint64_t> total_bytes() const override { return count_; }
  std::optional<std::size_t> items() const override { return count_ - claimed_; }
  std::uint64_t skip(std::uint64_t records) override;
  std::unique_ptr<ItemReader> make_reader() override;
  void cancel() override { cancelled_ = true; }

 private:
  class Reader;

  std::size_t count_;
  const Totals* totals_ = nullptr;
  std::size_t claimed_ = 0;
  std::atomic<bool> cancelled_ = false;
};

}  // namespace gpucrypt
