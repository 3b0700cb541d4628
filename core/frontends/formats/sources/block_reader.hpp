// One worker's share of reading: it claims a block, and gives its records as typed columns.
#pragma once

#include "core/frontends/formats/sources/record_reader.hpp"

namespace gpucrypt {

class BlockReader final : public ItemReader {
 public:
  /// Needs a reader that has started.
  explicit BlockReader(RecordReader& input);

  std::optional<Claim> claim(const Portion& portion) override;
  bool read(Items& items, const Portion& most, OriginKeeper& keeper) override;
  std::uint64_t take_uncounted_lines() override { return std::exchange(uncounted_lines_, 0); }

 private:
  /// Replaces the block's text with the next piece of its range. Returns false if there is none.
  bool load_piece();
  /// Takes a range of binary records as the column that it is, if it can.
  bool lend_range(Items& items, const Portion& most, OriginKeeper& keeper);
  void end_range(std::uint64_t lines);
  void parse(Items& items, OriginKeeper& keeper);

  RecordReader& input_;
  std::unique_ptr<Parser> parser_;
  FieldReader fields_;
  std::vector<Kept> kept_;

  TextBlock block_;
  std::size_t next_ = 0;

  // For a range.
  std::unique_ptr<Splitter> splitter_;
  std::size_t open_record_ = 0;  ///< Where in the text it starts.
  std::size_t records_in_range_ = 0;
  std::uint64_t uncounted_lines_ = 0;
};

}  // namespace gpucrypt
