#include "core/formats/record_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/formats/detection.hpp"
#include "core/formats/job_scanner.hpp"
#include "core/support/error.hpp"
#include "core/support/limits.hpp"
#include "core/text/characters.hpp"

namespace gpucrypt {
namespace {

using Syntax = Layout::Syntax;
using Result = TextSource::Result;
using Clock = std::chrono::steady_clock;

/// A block is handed over after this much silence on a pipe, or this long after its first record.
constexpr std::chrono::milliseconds kSilence{2};
constexpr std::chrono::milliseconds kLongestHold{50};

/// The most to read at once: it is still in the cache when it is split.
constexpr std::size_t kStepBytes = kMebibyte / 4;
constexpr std::size_t kHeadBytes = kMebibyte / 16;

/// Places in a block have 32 bits.
constexpr std::size_t kMostBlockBytes = 1024 * kMebibyte;

/// A file always ends, but a pipe that sends this much of one record is taken never to end it.
constexpr std::uint64_t kEndlessBytes = 8 * kMaxRecordBytes;

std::optional<Layout> named_layout(const InputOptions& options) {
  const char line_end = options.nul_separated ? '\0' : '\n';
  if (options.job_items) return Layout{Syntax::json_values};
  switch (options.format) {
    case InputFormat::jsonl: return Layout{Syntax::json_lines, line_end};
    case InputFormat::json: return Layout{Syntax::json_values};
    case InputFormat::lines:
      return Layout{options.verbatim_lines ? Syntax::verbatim_lines : Syntax::bare_lines, line_end};
    case InputFormat::files: return Layout{Syntax::files, line_end};
    case InputFormat::checksums: return Layout{Syntax::checksums, line_end};
    case InputFormat::automatic: break;
  }
  return options.nul_separated ? std::optional(Layout{Syntax::files, line_end}) : std::nullopt;
}

bool may_end_in_carriage_returns(Layout layout) {
  return layout.line_end == '\n' && layout.syntax != Syntax::json_values &&
         layout.syntax != Syntax::verbatim_lines;
}

}  // namespace

InputFormat parse_input_format(std::string_view name) {
  constexpr std::string_view kFormats[] = {"auto", "jsonl", "json", "lines", "files", "checksums"};
  const auto* found = std::ranges::find(kFormats, name);
  if (found != std::end(kFormats)) return static_cast<InputFormat>(found - kFormats);
  throw JobError(
      fmt::format("unknown input format '{}'; use auto, jsonl, json, lines, files or checksums", name));
}

RecordReader::RecordReader(const InputOptions& options) : options_(options), source_(options.path) {
  if (options.shard && !source_.size()) {
    throw JobError(fmt::format("--shard needs a regular file as input, and {} is not one", source_.name()));
  }
}

void RecordReader::cancel() { source_.cancel(); }

std::optional<std::uint64_t> RecordReader::total_bytes() const {
  if (!options_.shard) return source_.size();
  return shard_start(options_.shard->index + 1) - shard_start(options_.shard->index);
}

void RecordReader::start() {
  layout_ = detect();
  if (layout_.syntax != Syntax::json_values) {
    splitter_ = options_.shard ? enter_shard(*options_.shard) : make_line_splitter(layout_, 1);
  } else if (options_.shard) {
    throw JobError("--shard needs a record to a line; convert the input first, as with jq -c '.[]'");
  } else if (options_.job_items) {
    JobScanner job(source_);
    while (job.next_name().value_or("items") != "items") job.take_value();
    offset_ = job.stop();
    splitter_ = make_json_splitter(job.line(), true);
  } else {
    splitter_ = make_json_splitter(1, false);
  }
}

Layout RecordReader::detect() {
  const std::optional<Layout> named = named_layout(options_);
  if (named && !may_end_in_carriage_returns(*named)) return *named;
  SecretBytes head;
  for (std::size_t wanted = kHeadBytes;; wanted = std::min(head.size() + kHeadBytes, kMebibyte)) {
    Result result = source_.read(head, wanted - head.size());
    const auto deadline = Clock::now() + kLongestHold;
    while (result == Result::text && head.size() < wanted && Clock::now() < deadline) {
      result = source_.read(head, wanted - head.size(), kSilence);
    }
    const std::string_view text = as_text(head);
    const bool last = result == Result::end || head.size() == kMebibyte;
    if (const auto layout = named ? detect_line_end(named->syntax, text, last) : detect_layout(text, last)) {
      source_.unread(head);
      return *layout;
    }
  }
}

std::uint64_t RecordReader::shard_start(std::uint64_t index) const {
  const std::uint64_t size = source_.size().value_or(0);
  const std::uint64_t count = options_.shard.value_or(Shard{0, 1}).count;
  return size / count * index + size % count * index / count;
}

/// A line belongs to the shard that holds its first byte.
std::unique_ptr<Splitter> RecordReader::enter_shard(Shard shard) {
  if (shard.index + 1 < shard.count) end_offset_ = shard_start(shard.index + 1);
  const std::uint64_t start = shard_start(shard.index);
  if (start == 0) return make_line_splitter(layout_, 1);

  std::uint64_t line = 1;
  for (SecretBytes text; offset_ < start - 1; offset_ += text.size()) {
    text.clear();
    if (source_.read(text, std::min(kStepBytes, start - 1 - offset_)) == Result::end) break;
    line += count_of(as_text(text), layout_.line_end);
  }
  std::unique_ptr<Splitter> splitter = make_line_splitter(layout_, line);
  splitter->abandon();  // The line that holds the last byte of the shard before.
  return splitter;
}

bool RecordReader::read(Block& block, std::size_t max_records, std::size_t max_bytes) {
  block.text.clear();
  block.places.clear();
  block.kept.clear();
  block.input_bytes = 0;
  block.starved = false;
  try {
    if (!finished_ && !take_from_ahead(block)) {
      fill(block, std::max<std::size_t>(max_records, 1), std::min(max_bytes, kMostBlockBytes));
    }
  } catch (const JobError& error) {
    finished_ = true;
    failure_ = error.what();
  }
  if (source_.cancelled()) return false;
  if (block.size() == 0 && failure_) throw JobError(*failure_);
  if (block.size() == 0) return false;

  if (!finished_) source_.unread(ByteView(block.text).subspan(split_bytes_));
  usual_record_bytes_ = split_bytes_ / block.size() + 1;
  block.text.resize(split_bytes_);
  block.text.resize(split_bytes_ + Block::kPadding, ' ');
  block.input_bytes += split_bytes_;
  offset_ += std::exchange(split_bytes_, 0);
  block.layout = layout_;
  block.records_before = std::exchange(records_, records_ + block.size());
  block.hex_watch = &hex_watch_;
  return true;
}

void RecordReader::read_ahead(std::size_t blocks, std::size_t max_records, std::size_t max_bytes) {
  if (finished_ || !source_.seekable() || layout_.syntax == Syntax::json_values || splitter_->abandoning())
    return;
  // A block with too many records would be read in vain, so aim a little lower.
  const std::size_t for_records = (max_records - max_records / 32 - 1) * (usual_record_bytes_ - 1);
  const std::size_t bytes = std::min({for_records, max_bytes, kMostBlockBytes});
  ahead_.request({offset_, end_offset_}, blocks, {layout_, bytes, max_records});
}

bool RecordReader::take_from_ahead(Block& block) {
  const std::optional<std::uint64_t> lines = ahead_.take(block);
  if (!lines) return false;
  const std::uint64_t first_line = splitter_->line();
  for (Block::Place& place : block.places) place.line += first_line;
  splitter_ = make_line_splitter(layout_, first_line + *lines);
  split_bytes_ = block.text.size();
  source_.seek(offset_ + split_bytes_);
  return true;
}

void RecordReader::fill(Block& block, std::size_t max_records, std::size_t max_bytes) {
  if (!splitter_) start();
  // Growing the text later would copy it, while the other threads wait to read.
  const std::size_t expected = std::min(std::min(max_records, max_bytes) * usual_record_bytes_, max_bytes);
  if (records_ > 0 && expected > block.text.capacity()) block.text.reserve(expected + kStepBytes);
  std::optional<Clock::time_point> deadline;
  while (true) {
    const std::size_t step = step_size(block, max_records, max_bytes);
    Result result = source_.read(block.text, step, kSilence);
    if (result == Result::silence) {
      block.starved = true;
      if (block.size() > 0) return;
      result = source_.read(block.text, step);
    }
    if (source_.cancelled() || split(block, max_records, max_bytes, result == Result::end)) return;

    if (block.size() == 0) {
      forget_split_text(block);
    } else if (!deadline) {
      deadline = Clock::now() + kLongestHold;
    } else if (!source_.size() && Clock::now() > *deadline) {
      block.starved = true;
      return;
    }
  }
}

/// Little more than the block still needs, since what is left over gets copied.
std::size_t RecordReader::step_size(const Block& block, std::size_t max_records,
                                    std::size_t max_bytes) const {
  const std::size_t for_records = std::min(max_records - block.size(), kStepBytes) * usual_record_bytes_;
  const std::size_t room = max_bytes - std::min(max_bytes, block.text.size());
  const std::size_t open_record = block.text.size() - split_bytes_;
  const std::size_t dropping = splitter_->abandoning() ? kStepBytes : 0;
  return std::clamp(std::max({std::min(for_records, room), open_record, dropping}), {1024}, kStepBytes);
}

/// Adds the records that the text completes. Returns true if the block is ready to go.
bool RecordReader::split(Block& block, std::size_t max_records, std::size_t max_bytes, bool last) {
  const std::string_view text = as_text(block.text);
  std::string_view rest = text.substr(split_bytes_);
  while (const std::optional<Splitter::Piece> piece = splitter_->next(rest, last)) {
    const Block::Place place = piece->place_in(text);
    if (offset_ + place.start >= end_offset_) return finished_ = true;
    block.places.push_back(place);
    split_bytes_ = text.size() - rest.size();
    if (block.size() == max_records || split_bytes_ >= max_bytes) return true;
  }
  split_bytes_ = text.size() - rest.size();
  if (last || offset_ + split_bytes_ >= end_offset_) return finished_ = true;
  enforce_record_limit(block);
  return block.size() > 0 && (text.size() >= max_bytes || splitter_->abandoning());
}

/// Refuses a record as soon as it is too long, without waiting for its end or keeping its text.
void RecordReader::enforce_record_limit(Block& block) {
  const std::uint64_t position = offset_ + split_bytes_;
  if (splitter_->abandoning()) {
    if (source_.size() || position - overlong_offset_ < kEndlessBytes) return;
    throw JobError(fmt::format("line {}: the record has no end after {} MiB, and the limit is {} MiB",
                               splitter_->line(), kEndlessBytes / kMebibyte, kMaxRecordBytes / kMebibyte));
  }
  if (block.text.size() - split_bytes_ <= kMaxRecordBytes + 1) return;  // One more may be the CR of a CRLF.
  block.places.push_back({splitter_->line(), 0, kMaxRecordBytes + 1});
  splitter_->abandon();
  overlong_offset_ = position;
}

/// Keeps blank lines and abandoned records from piling up.
void RecordReader::forget_split_text(Block& block) {
  block.text.erase(block.text.begin(), block.text.begin() + split_bytes_);
  block.input_bytes += split_bytes_;
  offset_ += std::exchange(split_bytes_, 0);
}

std::uint64_t RecordReader::skip(std::uint64_t records) {
  std::uint64_t bytes = 0;
  for (Block block; records > 0; records -= block.size(), bytes += block.input_bytes) {
    if (!read(block, records, kStepBytes)) {
      throw JobError(
          "cannot resume: there are more results than records; run without --resume to start again");
    }
  }
  return bytes;
}

}  // namespace gpucrypt
