#include "core/formats/read_ahead.hpp"

#include "core/formats/splitter.hpp"

namespace gpucrypt {
namespace {

/// Bounds what is read twice of a file whose lines keep changing in length.
constexpr std::size_t kSkipsForEachDropped = 8;

}  // namespace

void ReadAhead::request(Range unread, std::size_t count, const Shape& shape) {
  if (requests_to_skip_ > 0) {
    --requests_to_skip_;
    return;
  }
  if (parts_.empty()) requested_end_ = unread.start;
  while (parts_.size() < count) {
    const std::optional<std::uint64_t> end = end_of_line(requested_end_ + shape.bytes, shape.layout.line_end);
    if (!end || *end > unread.end) return;
    // Where no thread can be started, `take` does the work.
    parts_.push_back(std::async(std::launch::async | std::launch::deferred, &ReadAhead::load, this,
                                std::exchange(spare_, {}), Range{requested_end_, *end}, shape));
    requested_end_ = *end;
  }
}

std::optional<std::uint64_t> ReadAhead::take(Block& block) {
  if (parts_.empty()) return std::nullopt;
  spare_ = parts_.front().get();
  parts_.pop_front();
  if (spare_.places.empty()) {
    requests_to_skip_ = kSkipsForEachDropped * (parts_.size() + 1);
    parts_.clear();
    return std::nullopt;
  }
  block.text.swap(spare_.text);
  block.places.swap(spare_.places);
  return spare_.lines;
}

/// Just past the next line end, if that is near.
std::optional<std::uint64_t> ReadAhead::end_of_line(std::uint64_t offset, char line_end) {
  constexpr std::size_t kProbeBytes = 16 << 10;
  probe_.resize(kProbeBytes);
  probe_.resize(source_.read_at(offset, probe_));
  const std::size_t found = as_text(probe_).find(line_end);
  return found != std::string_view::npos ? std::optional(offset + found + 1) : std::nullopt;
}

/// Gives no records if there are too many, or if the file has changed since the range was found.
ReadAhead::Part ReadAhead::load(Part part, Range range, const Shape& shape) const {
  const std::size_t bytes = range.end - range.start;
  part.text.clear();
  part.places.clear();
  if (const std::size_t padded = bytes + Block::kPadding; padded > part.text.capacity()) {
    part.text.reserve(padded + padded / 16);  // so that the next part fits too
  }
  if (source_.read_at(range.start, extend(part.text, bytes)) < bytes) return part;
  const std::string_view text = as_text(part.text);
  if (!text.ends_with(shape.layout.line_end)) return part;

  const std::unique_ptr<Splitter> splitter = make_line_splitter(shape.layout, 0);
  for (std::string_view rest = text; const auto piece = splitter->next(rest, true);) {
    if (part.places.size() == shape.max_records) return {};
    part.places.push_back(piece->place_in(text));
  }
  part.lines = splitter->line();
  return part;
}

}  // namespace gpucrypt
