// Where a job that writes a file has its items from.
#pragma once

#include "core/engine/feed.hpp"
#include "core/frontends/formats/syntax/origin.hpp"

namespace gpucrypt {

/// One worker's share of reading.
class ItemReader {
 public:
  virtual ~ItemReader() = default;

  /// These two are those of a `Channel`. `read` shows each record's origin to `keeper`.
  virtual std::optional<Claim> claim(const Portion& portion) = 0;
  virtual bool read(Items& items, const Portion& most, OriginKeeper& keeper) = 0;

  /// Once a range has been read to its end, the lines that it had; later lines lack that many. Else zero.
  virtual std::uint64_t take_uncounted_lines() { return 0; }
};

/// Its functions are those of a `Feed`, except for `skip`.
class ItemSource {
 public:
  virtual ~ItemSource() = default;

  virtual std::optional<std::uint64_t> total_bytes() const = 0;
  virtual std::optional<std::size_t> items() const { return std::nullopt; }
  virtual bool has_slow_items() const { return false; }

  /// Passes over the records that a resumed job has done, and returns the bytes that they cover. Throws a
  /// JobError if there are fewer.
  virtual std::uint64_t skip(std::uint64_t records) = 0;

  virtual std::unique_ptr<ItemReader> make_reader() = 0;
  virtual void cancel() = 0;
};

[[noreturn]] inline void refuse_surplus_results() {
  throw JobError("cannot resume: there are more results than records; run without --resume to start again");
}

}  // namespace gpucrypt
