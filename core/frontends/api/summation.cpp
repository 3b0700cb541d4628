#include "core/frontends/api/summation.hpp"

#include <fmt/format.h>

#include <numeric>

#include "core/frontends/api/call.hpp"

namespace gpucrypt {
namespace {

/// Each group up to the highest takes memory, so a stray large number is refused.
constexpr Limb kMostGroups = 1 << 24;

Item item_at(const Items& items, std::size_t index) {
  if (const ItemError* failure = items.failure(index)) throw ItemError(*failure);
  return items[index];
}

/// Shows `visit` each item of a column in turn, and makes an ItemError a StoppedByItem.
template <class Visit>
void for_each_item(const BorrowedColumn& column, std::size_t size, Visit visit) {
  const auto items = std::make_unique<Items>();
  JsonMembers json;
  for (std::size_t index = 0; index < size; ++index) {
    if (index % kStripItems == 0) {
      items->clear();
      items->set_size(std::min(kStripItems, size - index));
      column.read(index, items->size(), *items, json);
    }
    try {
      visit(item_at(*items, index % kStripItems));
    } catch (const ItemError& error) {
      throw StoppedByItem(error.what(), index, error.code());
    }
  }
}

Limb group_of(const Item& item) {
  const LimbView number = item.integer(PaillierSum::kGroups);
  if (number.empty()) return 0;
  if (number.size() == 1 && number[0] < kMostGroups) return number[0];
  throw ItemError(ErrorCode::limit_exceeded,
                  fmt::format("groups: the limit is {}; number them from 0, without gaps", kMostGroups - 1));
}

}  // namespace

Summation::Summation(const PaillierSum& sum, const std::deque<BorrowedColumn>& columns, std::size_t size,
                     std::atomic<std::size_t>& done)
    : sum_(sum), size_(size), done_(done), groups_{0, size} {
  for (const BorrowedColumn& column : columns) {
    if (column.field().slot == PaillierSum::kGroups.slot) {
      sort_into_groups(column);
    } else {
      ciphertexts_ = &column;
    }
  }
  if (ciphertexts_ == nullptr) throw JobError("paillier_sum needs ciphertexts");
}

void Summation::sort_into_groups(const BorrowedColumn& groups) {
  std::vector<Limb> numbers;
  numbers.reserve(size_);
  for_each_item(groups, size_, [&](const Item& item) { numbers.push_back(group_of(item)); });

  groups_.assign(numbers.empty() ? 1 : std::ranges::max(numbers) + 2, 0);
  for (const Limb group : numbers) ++groups_[group];
  std::partial_sum(groups_.begin(), groups_.end(), groups_.begin());
  order_.resize(size_);
  for (std::size_t index = size_; index-- > 0;) order_[--groups_[numbers[index]]] = index;
}

std::unique_ptr<ResultTable> Summation::run(const Round& round, bool fail_fast) {
  do {
    // An empty group has one run, which is empty.
    Bounds runs;
    for (std::size_t group = 0; group + 1 < groups_.size(); ++group) {
      std::size_t start = std::exchange(groups_[group], runs.size());
      do {
        runs.push_back(start);
        start += PaillierSum::kMostTerms;
      } while (start < groups_[group + 1]);
    }
    runs.push_back(std::exchange(groups_.back(), runs.size()));

    terms_ = round(runs.size() - 1,
                   std::bind_front(&Summation::read_runs, this, PaillierSum::kTerms, std::cref(runs)));
    if (fail_fast && terms_->errors() > 0)
      for_each_item(*ciphertexts_, size_, [this](const Item& item) { sum_.term_of(item); });
  } while (terms_->size() + 1 > groups_.size());
  if (!sum_.refreshes()) return std::move(terms_);
  return round(terms_->size(),
               std::bind_front(&Summation::read_runs, this, PaillierSum::kTotal, std::cref(groups_)));
}

void Summation::read_runs(const Field& field, const Bounds& runs, std::size_t first, std::size_t count,
                          Items& items, JsonMembers& json) const {
  const auto scratch = std::make_unique<Items>();
  const std::size_t width = sum_.term_bytes();
  for (std::size_t index = 0; index < count; ++index) {
    const std::size_t start = runs[first + index];
    const std::size_t terms = runs[first + index + 1] - start;
    const ByteSpan run(items.arena().take(terms * width), terms * width);
    try {
      for (std::size_t i = 0; i < terms; ++i)
        write_term(start + i, run.subspan(i * width, width), *scratch, json);
      items.set(field, index, run);
    } catch (const ItemError& error) {
      items.fail(index, error);
    }
  }
  if (!terms_) done_ += runs[first + count] - runs[first];
}

void Summation::write_term(std::size_t place, ByteSpan term, Items& scratch, JsonMembers& json) const {
  if (!terms_) {
    scratch.clear();
    ciphertexts_->read(order_.empty() ? place : order_[place], 1, scratch, json);
    const ByteView limbs = bytes_of(sum_.term_of(item_at(scratch, 0)));
    copy_to(limbs, term.data());
    std::ranges::fill(term.subspan(limbs.size()), 0);
    return;
  }
  if (const Byte status = terms_->statuses()[place]; status != 0)
    throw ItemError(static_cast<ErrorCode>(status), terms_->message(place));
  const gpucrypt_values& sums = terms_->values(0);
  copy_reversed({sums.data + place * sums.width, sums.width}, term.data());
  std::ranges::fill(term.subspan(sums.width), 0);
}

}  // namespace gpucrypt
