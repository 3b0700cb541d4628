// The output of a block, as the host sees it: a column for each result, and the errors of the items that
// failed. It owns neither.
#pragma once

#include "core/batch/field.hpp"
#include "core/plumbing/support/error.hpp"
#include "kernels/stage/column.hpp"

namespace gpucrypt {

struct Answers {
  /// What it has for an item that failed means nothing.
  struct Values {
    ResultField field;
    Column column;
    bool stays_on_gpu = false;  ///< Only its sizes and states can be read.
    bool lasts = false;         ///< Until the worker's next block, and so beyond `Channel::write`.

    Presence state(std::size_t item) const {
      if (field.type != Type::marker) return column.state(item);
      return column.has(item) && column[item][0] != 0 ? Presence::present : Presence::absent;
    }
    ByteView operator[](std::size_t item) const { return column[item]; }
  };

  std::size_t size = 0;
  std::vector<Values> columns;
  std::vector<const ItemError*> errors;  ///< For each item, or empty if none has failed.

  /// Null for an item that has its result.
  const ItemError* error(std::size_t item) const { return errors.empty() ? nullptr : errors[item]; }

  /// The column whose `false` makes an item count as failed although it has a result; may be null.
  const Values* verdicts() const {
    const bool judges = !columns.empty() && columns[0].field.type == Type::boolean;
    return judges ? columns.data() : nullptr;
  }
  bool failed(std::size_t item) const {
    return error(item) != nullptr || (verdicts() != nullptr && (*verdicts())[item][0] == 0);
  }
};

/// True if the first `count` items of a host's column are all present, and none is negative.
inline bool are_all_present(const Column& column, std::size_t count) {
  if (column.states == nullptr) return column.usual == Presence::present;
  static_assert(Presence::present == Presence{0});
  return any_bits(bytes_of<Presence>({column.states, count})) == 0;
}

}  // namespace gpucrypt
