#include "core/engine/block_worker.hpp"

namespace gpucrypt {

BlockWorker::BlockWorker(const Operation& operation, KernelSet& kernels, Meters& meters, bool stops_at_errors)
    : stops_at_errors_(stops_at_errors),
      codec_(operation.make_codec()),
      executor_(kernels, meters),
      answers_(operation.results()) {}

bool BlockWorker::pack(Channel& channel, const Portion& portion) {
  // A block whose size was estimated may be a little over, and should still be one launch.
  const std::size_t most = portion.exact ? portion.items : portion.items + portion.items / 8;
  packer_.clear(entries_.empty() && most <= kStripItems ? 0 : most);
  entries_.clear();
  errors_.clear();
  while (entries_.size() <= most && packer_.bytes() + channel.held_bytes() < 4 * portion.bytes) {
    items_.clear();
    bool more = false;
    try {
      more = channel.read(items_, std::min(kStripItems, most + 1 - entries_.size()));
    } catch (const JobError&) {
      job_error_ = std::current_exception();
    }
    if (!pack_strip() || !more) return false;
  }
  return true;
}

bool BlockWorker::pack_strip() {
  const auto fail = [this](const ItemError& error) {
    errors_.push_back(error);
    entries_.push_back({.group = Packer::kFailed});
  };
  for (std::size_t index = 0; index < items_.size(); ++index) {
    packer_.entry_ = {};
    try {
      if (const ItemError* unread = items_.failure(index)) {
        fail(*unread);
      } else {
        codec_->pack(items_[index], packer_);
        entries_.push_back(packer_.entry_);
      }
    } catch (const ItemError& error) {
      packer_.undo();
      fail(error);
    } catch (const JobError&) {
      packer_.undo();
      job_error_ = std::current_exception();
      return false;
    }
    if (stops_at_errors_ && !errors_.empty()) return false;
  }
  return true;
}

void BlockWorker::compute(Gpu* gpu) {
  executor_.run(packer_.groups_, gpu);
  for (const Problem* problem : packer_.computed_) executor_.count_for_library(*problem);
}

void BlockWorker::finish(Channel& channel) {
  std::vector<std::size_t> done_of_group(packer_.groups_.size());
  ByteView notes = packer_.notes_.view();
  auto error = errors_.begin();

  const auto answer = [&](const Packer::Entry& entry) {
    if (entry.group == Packer::kFailed) return answers_.fail(*error++);
    Outcome outcome{.note = notes.first(entry.note_size)};
    notes = notes.subspan(entry.note_size);
    if (entry.group != Packer::kNone) {
      Group& group = packer_.groups_[entry.group];
      const std::size_t item = done_of_group[entry.group]++;
      outcome = {group.problem, group.statuses[item], group.input(item), group.output(item), outcome.note};
    }
    try {
      codec_->finish(outcome, answers_);
      answers_.end();
    } catch (const ItemError& failure) {
      answers_.fail(failure);
    }
  };

  for (auto entry = entries_.begin(); entry != entries_.end();) {
    answers_.clear();
    while (entry != entries_.end() && answers_.size() < kStripItems &&
           !(stops_at_errors_ && answers_.any_error())) {
      answer(*entry++);
    }
    if (!channel.write(answers_)) return;
  }
}

}  // namespace gpucrypt
