#include "core/frontends/formats/sources/block_reader.hpp"

namespace gpucrypt {
namespace {

/// The text is still in the core's cache when it is parsed.
constexpr std::size_t kPieceBytes = 128 << 10;

std::unique_ptr<Parser> parser_for(const Reading& reading) {
  if (reading.framing.is_json()) return make_json_parser(reading);
  return reading.header ? make_table_parser(reading) : make_line_parser(reading);
}

}  // namespace

BlockReader::BlockReader(RecordReader& input)
    : input_(input), parser_(parser_for(input.reading())), fields_(input.reading().options) {}

std::optional<Claim> BlockReader::claim(const Portion& portion) {
  next_ = open_record_ = records_in_range_ = 0;
  if (!input_.read(block_, portion)) return std::nullopt;
  if (block_.unread) splitter_ = make_line_splitter(input_.reading().framing, block_.first_line);
  return Claim{block_.input_bytes, block_.text.size(), block_.starved};
}

bool BlockReader::read(Items& items, const Portion& most, OriginKeeper& keeper) {
  if (lend_range(items, most, keeper)) return false;
  while (true) {
    while (next_ == block_.size()) {
      if (!load_piece()) return false;
    }
    if (items.size() >= most.items || items.bytes() >= most.bytes) return true;
    parse(items, keeper);
  }
}

bool BlockReader::lend_range(Items& items, const Portion& most, OriginKeeper& keeper) {
  const Framing& framing = input_.reading().framing;
  const Field* const field = input_.reading().schema.main();
  if (framing.syntax != Framing::Syntax::binary || !block_.unread || field == nullptr || field->is_signed)
    return false;
  const auto [start, end] = *block_.unread;
  const std::size_t count = (end - start) / framing.width;
  if (items.size() != 0 || records_in_range_ != 0 || count > most.items ||
      count * framing.width != end - start)
    return false;

  block_.text.resize(end - start + kTextPadding);
  input_.read_range(start, ByteSpan(block_.text).first(end - start));
  items.set_range(0, count);
  items.lend(*field, {.data = block_.text.data(),
                      .stride = static_cast<std::int64_t>(framing.width),
                      .width = static_cast<Limb>(framing.width),
                      .usual = Presence::present});
  for (std::size_t record = 0; record < count; ++record) keeper.keep({block_.first_line + record}, {});
  records_in_range_ = count;
  end_range(count);
  return true;
}

void BlockReader::end_range(std::uint64_t lines) {
  uncounted_lines_ = lines;
  input_.note_range(block_.input_bytes, records_in_range_);
  block_.unread.reset();
}

void BlockReader::parse(Items& items, OriginKeeper& keeper) {
  const TextBlock::Extent extent = block_.extents[next_++];
  kept_.clear();
  fields_.begin();
  try {
    parser_->parse(block_.record_at(extent), extent.line, fields_, kept_);
  } catch (const ItemError& error) {
    fields_.draft().fail(error);
  }
  try {
    keeper.keep({extent.line, fields_.has_met_bytea()}, kept_);
  } catch (const ItemError& error) {
    fields_.draft().fail(error);
  }
  items.add(fields_.draft());
}

bool BlockReader::load_piece() {
  if (!block_.unread) return false;
  TextBlock::Range& range = *block_.unread;
  if (range.start == range.end) {
    end_range(splitter_->line() - block_.first_line);
    return false;
  }

  SecretBytes& text = block_.text;
  if (!text.empty()) text.resize(text.size() - kTextPadding);
  text.erase(text.begin(), text.begin() + open_record_);
  const std::size_t count =
      std::min<std::uint64_t>(std::max(kPieceBytes, text.size()), range.end - range.start);
  input_.read_range(range.start, extend(text, count + kTextPadding).first(count));
  range.start += count;
  std::fill(text.end() - kTextPadding, text.end(), ' ');

  next_ = 0;
  block_.extents.clear();
  std::string_view rest = as_text(text).substr(0, text.size() - kTextPadding);
  while (const auto piece = splitter_->next(rest, range.start == range.end))
    block_.extents.push_back(block_.extent_of(*piece));
  open_record_ = text.size() - kTextPadding - rest.size();
  records_in_range_ += block_.size();
  return true;
}

}  // namespace gpucrypt
