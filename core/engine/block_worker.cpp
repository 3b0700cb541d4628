#include "core/engine/block_worker.hpp"

namespace gpucrypt {

BlockWorker::BlockWorker(const Operation& operation, const RecordOptions& options, Engine& engine)
    : fail_fast_(options.fail_fast),
      parser_(operation.schema(), options.encoding),
      codec_(operation.make_codec()),
      executor_(engine),
      writer_(options.format) {}

void BlockWorker::reset() {
  entries_.clear();
  errors_.clear();
  job_error_ = nullptr;
  notes_.clear();
  groups_.resize(group_of_.size());
  for (Group& group : groups_) {
    group.inputs.clear();
    group.statuses.clear();
  }
  group_of_.clear();
  last_group_ = kNone;
}

void BlockWorker::pack(Block& block) {
  reset();
  for (std::size_t index = 0; index < block.size(); ++index) {
    Entry& entry = entries_.emplace_back(Entry{.note_start = notes_.size()});
    try {
      codec_->pack(parser_.parse(block, index, entry.origin), *this);
    } catch (const ItemError& error) {
      if (entry.group != kNone) groups_[entry.group].remove_last();
      entry.error = static_cast<int>(errors_.size());
      errors_.push_back(error);
      if (fail_fast_) return;
    } catch (const JobError&) {
      if (entry.group != kNone) groups_[entry.group].remove_last();
      entries_.pop_back();
      job_error_ = std::current_exception();
      return;
    }
  }
}

ByteSpan BlockWorker::add_item(const Problem& problem) {
  if (last_group_ == kNone || groups_[last_group_].problem != &problem) {
    last_group_ = group_of_.try_emplace(&problem, group_of_.size()).first->second;
    if (last_group_ == std::ssize(groups_)) groups_.emplace_back();
    groups_[last_group_].problem = &problem;
  }
  Group& group = groups_[last_group_];
  entries_.back().group = last_group_;
  entries_.back().item = group.size();
  return group.add();
}

void BlockWorker::add_note(ByteView bytes) {
  append(notes_, bytes);
  entries_.back().note_size += bytes.size();
}

std::size_t BlockWorker::finish() {
  writer_.clear();
  std::size_t written = 0;
  while (written < entries_.size() && !(fail_fast_ && writer_.failures() > 0))
    write_result(entries_[written++]);
  return written;
}

Outcome BlockWorker::outcome_of(const Entry& entry) {
  const ByteView note = ByteView(notes_).subspan(entry.note_start, entry.note_size);
  if (entry.group == kNone) return {.note = note};
  Group& group = groups_[entry.group];
  return {group.problem, group.statuses[entry.item], group.input(entry.item), group.output(entry.item), note};
}

void BlockWorker::write_result(const Entry& entry) {
  writer_.begin(entry.origin);
  if (entry.error != kNone) return writer_.fail(errors_[entry.error]);
  try {
    codec_->finish(outcome_of(entry), writer_);
    writer_.end();
  } catch (const ItemError& error) {
    writer_.fail(error);
  }
}

}  // namespace gpucrypt
