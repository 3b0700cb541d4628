// A column of the library's caller, in any of its layouts, as a source of items.
#pragma once

#include "core/batch/items.hpp"
#include "core/plumbing/text/json_members.hpp"
#include "gpucrypt/gpucrypt.h"

namespace gpucrypt {

class BorrowedColumn {
 public:
  explicit BorrowedColumn(const Field& field) : field_(field) {}
  /// One value for all items, which it copies.
  BorrowedColumn(const Field& field, ByteView shared, bool negative = false)
      : field_(field), shared_(SecretBytes(shared.begin(), shared.end())), shared_is_negative_(negative) {}

  const Field& field() const { return field_; }
  bool is_shared() const { return shared_.has_value(); }
  std::size_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  /// True if it is laid out so that several of `items` take one value.
  bool repeats_a_value(std::size_t items) const;

  /// Of a value, on average over a few.
  std::size_t usual_bytes() const;

  /// Throws a JobError for a chunk that makes no sense.
  void add(const gpucrypt_chunk& chunk);

  /// Sets the field in `count` items, from its values at `first` on.
  void read(std::size_t first, std::size_t count, Items& items, JsonMembers& json) const;

 private:
  void set(ByteView value, gpucrypt_order order, std::size_t index, Items& items, JsonMembers& json) const;
  ByteView checked(ByteView value, JsonMembers& json) const;

  const Field& field_;
  std::optional<SecretBytes> shared_;
  bool shared_is_negative_ = false;
  std::vector<gpucrypt_chunk> chunks_;
  std::vector<std::size_t> ends_;
};

}  // namespace gpucrypt
