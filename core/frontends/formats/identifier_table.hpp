// A file with an identifier in each row: a table, JSON records, or a bare list. It can be read several times.
#pragma once

#include <stop_token>

#include "core/frontends/formats/sources/record_walk.hpp"
#include "core/plumbing/support/checksum.hpp"

namespace gpucrypt {

/// All its functions throw a JobError, which for a row names the line.
class IdentifierTable {
 public:
  struct Options {
    InputOptions input;                 ///< Its path, format, separator and columns.
    std::optional<std::string> column;  ///< None for a list.
    std::vector<std::string> kept;      ///< The values of --keep.
  };

  /// Gives the identifier of a row of its stretch, which is empty if it is missing. That lasts until the
  /// next.
  using Identifiers = std::function<std::string_view(std::size_t index)>;

  /// Refuses what is no regular file.
  explicit IdentifierTable(Options options);

  /// From a few samples.
  std::uint64_t likely_rows() const;
  std::uint64_t bytes() const { return status_.st_size; }
  /// Of the whole file.
  Checksum::Value checksum(const std::stop_token& stop) const;
  /// False if it has been written to since this was made.
  bool is_unchanged() const;

  /// Shows `visit` each stretch, on any thread, and returns the number of rows. An ItemError counts for the
  /// row that was last asked for.
  std::uint64_t read(int threads, const std::function<void(const Stretch&, const Identifiers&)>& visit) const;

  /// Gives `write` the text of the rows whose byte of `chosen` is not zero, with the identifier and the kept
  /// columns, after any header.
  void copy_rows(ByteView chosen, int threads, const std::function<void(ByteView)>& write) const;

 private:
  Options options_;
  Schema schema_;
  File file_;
  struct stat status_ {};
};

}  // namespace gpucrypt
