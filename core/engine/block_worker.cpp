#include "core/engine/block_worker.hpp"

namespace gpucrypt {

void BlockWorker::Packed::clear(std::size_t expected_items) {
  packer.clear(expected_items);
  entries.clear();
  errors.clear();
}

template <class Pack>
void BlockWorker::Packed::add(Pack pack) {
  packer.entry_ = {};
  try {
    pack();
    entries.push_back(packer.entry_);
  } catch (const ItemError& error) {
    packer.undo();
    add_failed(error);
  }
}

void BlockWorker::Packed::add_failed(const ItemError& error) {
  errors.push_back(error);
  entries.push_back({.group = Packer::kFailed});
}

/// Reads the items of a round back in their order, once it is computed.
class BlockWorker::Outcomes {
 public:
  explicit Outcomes(Packed& packed) : packed_(packed), done_of_group_(packed.packer.groups_.size()) {}

  bool any_left() const { return next_entry_ < packed_.entries.size(); }

  /// Gives the next item's outcome to `on_outcome`, or its error to `on_error`.
  template <class OnOutcome, class OnError>
  void take(OnOutcome on_outcome, OnError on_error) {
    const Packer::Entry& entry = packed_.entries[next_entry_++];
    if (entry.group == Packer::kFailed) return on_error(packed_.errors[next_error_++]);
    Outcome outcome{.note = notes_.first(entry.note_size)};
    notes_ = notes_.subspan(entry.note_size);
    if (entry.group != Packer::kNone) {
      Group& group = packed_.packer.groups_[entry.group];
      const std::size_t item = done_of_group_[entry.group]++;
      outcome = {group.problem, group.statuses[item], group.input(item), group.output(item), outcome.note};
    }
    on_outcome(outcome);
  }

 private:
  Packed& packed_;
  std::vector<std::size_t> done_of_group_;
  ByteView notes_ = packed_.packer.notes_.view();
  std::size_t next_entry_ = 0;
  std::size_t next_error_ = 0;
};

BlockWorker::BlockWorker(const Operation& operation, KernelSet& kernels, Meters& meters, bool stops_at_errors)
    : stops_at_errors_(stops_at_errors),
      rounds_(operation.rounds()),
      codec_(operation.make_codec()),
      executor_(kernels, meters),
      answers_(operation.results()) {}

bool BlockWorker::pack(Channel& channel, const Portion& portion) {
  // A block whose size was estimated may be a little over, and should still be one launch.
  const std::size_t most = portion.exact ? portion.items : portion.items + portion.items / 8;
  round_ = 0;
  packed_.clear(size() == 0 && most <= kStripItems ? 0 : most);
  while (size() <= most && packed_.packer.bytes() + channel.held_bytes() < 4 * portion.bytes) {
    items_.clear();
    bool more = false;
    try {
      more = channel.read(items_, std::min(kStripItems, most + 1 - size()));
    } catch (const JobError&) {
      job_error_ = std::current_exception();
    }
    if (!pack_strip() || !more) return false;
  }
  return true;
}

bool BlockWorker::pack_strip() {
  try {
    codec_->preview(items_);
    for (std::size_t index = 0; index < items_.size(); ++index) {
      if (const ItemError* unread = items_.failure(index)) {
        packed_.add_failed(*unread);
      } else {
        packed_.add([&] { codec_->pack(items_[index], packed_.packer); });
      }
      if (stops_at_errors_ && !packed_.errors.empty()) return false;
    }
  } catch (const JobError&) {
    packed_.packer.undo();
    job_error_ = std::current_exception();
    return false;
  }
  return true;
}

void BlockWorker::compute(Gpu* gpu) {
  executor_.run(packed_.packer.groups_, gpu, round_);
  for (const Problem* problem : packed_.packer.computed_) executor_.count_for_library(*problem);
}

bool BlockWorker::repack() {
  if (++round_ == rounds_) return false;
  std::swap(packed_, earlier_);
  packed_.clear(earlier_.entries.size());
  for (Outcomes outcomes(earlier_); outcomes.any_left();) {
    outcomes.take(
        [&](const Outcome& outcome) { packed_.add([&] { codec_->repack(outcome, packed_.packer); }); },
        [&](const ItemError& error) { packed_.add_failed(error); });
  }
  return true;
}

void BlockWorker::finish(Channel& channel) {
  const auto fail = [this](const ItemError& error) { answers_.fail(error); };
  const auto answer = [&](const Outcome& outcome) {
    try {
      codec_->finish(outcome, answers_);
      answers_.end();
    } catch (const ItemError& error) {
      fail(error);
    }
  };

  for (Outcomes outcomes(packed_); outcomes.any_left();) {
    answers_.clear();
    while (outcomes.any_left() && answers_.size() < kStripItems &&
           !(stops_at_errors_ && answers_.any_error()))
      outcomes.take(answer, fail);
    if (!channel.write(answers_)) return;
  }
}

}  // namespace gpucrypt
