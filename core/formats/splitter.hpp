// Finds where records start and end in text that arrives piece by piece.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "core/formats/block.hpp"

namespace gpucrypt {

/// Every call is given `rest`: text from where the last call left it, though perhaps not yet as much.
class Splitter {
 public:
  struct Piece {
    std::string_view text;
    std::uint64_t line;

    Block::Place place_in(std::string_view whole) const {
      return {line, static_cast<std::uint32_t>(text.data() - whole.data()),
              static_cast<std::uint32_t>(text.size())};
    }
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

std::unique_ptr<Splitter> make_line_splitter(Layout layout, std::uint64_t first_line);

/// Arrays stand for their elements. With `one_array`, whatever follows the first array is passed over.
std::unique_ptr<Splitter> make_json_splitter(std::uint64_t first_line, bool one_array);

}  // namespace gpucrypt
