// Finds where records start and end in text that arrives piece by piece.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "core/frontends/formats/syntax/framing.hpp"

namespace gpucrypt {

/// Every call is given `rest`: text from where the last call left it, though perhaps not yet as much.
class Splitter {
 public:
  struct Piece {
    std::string_view text;
    std::uint64_t line;  ///< For a binary record, its number.
  };

  explicit Splitter(std::uint64_t first_line) : line_(first_line) {}
  virtual ~Splitter() = default;

  /// Takes the next record off `rest`. Without a whole one, leaves `rest` at the start of the open record.
  /// `last` says that no more text will come. Throws a JobError that starts with the line.
  virtual std::optional<Piece> next(std::string_view& rest, bool last) = 0;

  /// The line on which `rest` starts, or the abandoned record did.
  std::uint64_t line() const { return line_; }

  /// Gives up on the open record. Later calls pass over its text.
  void abandon() { abandoning_ = true; }
  /// True until the abandoned record has ended.
  bool abandoning() const { return abandoning_; }

 protected:
  std::uint64_t line_;
  bool abandoning_ = false;
};

/// For lines, and for binary records.
std::unique_ptr<Splitter> make_line_splitter(Framing framing, std::uint64_t first_line);
/// Throws the JobError for binary input that ends within a record.
[[noreturn]] void refuse_short_record(std::size_t bytes, std::size_t width);
/// Arrays stand for their elements. With `one_array`, whatever follows the first array is passed over.
std::unique_ptr<Splitter> make_json_splitter(std::uint64_t first_line, bool one_array);
/// Passes over rows that have nothing in any cell.
std::unique_ptr<Splitter> make_row_splitter(Framing framing, std::uint64_t first_line);

}  // namespace gpucrypt
