#include "core/frontends/api/column_feed.hpp"

#include "core/frontends/api/fork_gate.hpp"

namespace gpucrypt {
namespace {

void extend_report(Report& whole, const Report& part) {
  Meters meters;
  for (const KernelUse& use : whole.kernels) meters.count(use);
  for (const KernelUse& use : part.kernels) meters.count(use);
  whole.kernels = meters.uses();
  if (!part.gpus.empty()) whole.gpus = part.gpus;
  whole.recomputed += part.recomputed;
  using Seconds = Report::Seconds;
  for (const auto step :
       {&Seconds::parse, &Seconds::to_device, &Seconds::kernel, &Seconds::from_device, &Seconds::write})
    whole.seconds.*step += part.seconds.*step;
  whole.seconds.wall = part.seconds.wall;
}

}  // namespace

class ColumnFeed::ColumnChannel final : public Channel {
 public:
  explicit ColumnChannel(ColumnFeed& feed) : feed_(feed) {}

  std::optional<Claim> claim(const Portion& portion) override {
    const std::size_t with_room =
        portion.exact ? portion.items : divide_up(portion.bytes, setup_.item_bytes + 1);
    const std::size_t count = std::min({portion.items, with_room, setup_.table.size() - feed_.claimed_});
    if (count == 0 || feed_.cancelled_) return std::nullopt;
    // Each run takes a block, so that a job gets on however often its program forks.
    if (feed_.yields_ && feed_.claimed_ > feed_.first_ && ForkGate::fork_waits()) return std::nullopt;
    read_ = written_ = feed_.claimed_;
    end_ = feed_.claimed_ += count;
    return Claim{.input_bytes = count};
  }

  bool read(Items& items, std::size_t count) override {
    count = feed_.cancelled_ ? 0 : std::min(count, end_ - read_);
    setup_.read(read_, count, items, json_);
    items.set_size(count);
    read_ += count;
    return count > 0;
  }

  bool write(const Answers& answers) override {
    if (setup_.visit) setup_.visit(written_, answers);
    setup_.table.write(written_, answers, part_);
    written_ += answers.size();
    stopped_ = setup_.fail_fast && answers.any_error();
    return !stopped_;
  }

  bool deliver() override {
    setup_.done += setup_.table.deliver(part_);
    return !stopped_ && !feed_.cancelled_;
  }

  void complete_delivery() override { setup_.table.complete(part_); }

  std::size_t held_bytes() const override { return part_.bytes(); }

 private:
  ColumnFeed& feed_;
  const Setup& setup_ = feed_.setup_;
  JsonMembers json_;
  ResultTable::Part part_;
  std::size_t read_ = 0;
  std::size_t written_ = 0;
  std::size_t end_ = 0;
  bool stopped_ = false;
};

Report ColumnFeed::run(Engine& engine, Prepared& prepared, const RunOptions& options) {
  yields_ = true;
  Report report = engine.run(prepared, *this, options);
  while (claimed_ < setup_.table.size() && !cancelled_) {
    ForkGate::let_fork_pass();
    first_ = claimed_;
    extend_report(report, engine.run(prepared, *this, options));
  }
  return report;
}

std::unique_ptr<Channel> ColumnFeed::make_channel() { return std::make_unique<ColumnChannel>(*this); }

}  // namespace gpucrypt
