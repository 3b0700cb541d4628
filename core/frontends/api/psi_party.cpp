#include "core/frontends/api/psi_party.hpp"

#include <fmt/format.h>

#include <bit>

#include "core/engine/joined_reports.hpp"
#include "core/families/catalog.hpp"
#include "core/families/psi/room.hpp"
#include "core/frontends/api/stack_room.hpp"
#include "core/frontends/api/warm_state.hpp"
#include "core/plumbing/support/parallel.hpp"
#include "core/plumbing/text/integer_text.hpp"

namespace gpucrypt {
namespace {

constexpr Field kTextIdentifier{.slot = 0, .name = "identifier", .type = Type::message};
constexpr Field kIntegerIdentifier{
    .slot = 0, .name = "identifier", .type = Type::integer, .max_bits = 512, .is_signed = true};

constexpr std::size_t kMostPartRows = 1 << 15;

bool has_integers(const gpucrypt_chunk& chunk) {
  gpucrypt_chunk values = chunk;
  if (std::bit_cast<unsigned>(chunk.layout) == GPUCRYPT_DICTIONARY && chunk.data != nullptr)
    values = *static_cast<const gpucrypt_chunk*>(chunk.data);
  return std::bit_cast<unsigned>(values.order) != GPUCRYPT_BIG_ENDIAN;
}

/// The identifiers of some items. A null is empty, and an integer is its digits, as in a file.
class ItemIdentifiers {
 public:
  ItemIdentifiers(const Items& items, const Field& field)
      : items_(items), field_(field), column_(items[field]) {}

  /// It lasts until the next. Throws an ItemError.
  std::string_view operator[](std::size_t index) {
    if (column_.state(index) == Presence::null) return {};
    Item item(index);
    const std::string_view text =
        field_.type == Type::integer ? digits_of(item.integer(column_)) : as_text(item.bytes(column_));
    if (item.failed()) throw items_.explain(item.fault(), index, field_);
    return text;
  }

 private:
  std::string_view digits_of(const Number& number) {
    digits_.clear();
    if (number.is_negative()) digits_.push_back('-');
    if (number.fits(sizeof(DoubleLimb))) {
      const fmt::format_int digits(DoubleLimb{number[1]} << kLimbBits | number[0]);
      digits_.append(std::string_view(digits.data(), digits.size()));
    } else {
      SecretBytes magnitude(kIntegerIdentifier.max_bits / 8, 0);
      number.copy_to(magnitude);
      reverse_bytes(magnitude);
      append_decimal(magnitude, scratch_, digits_);
    }
    return as_text(digits_.view());
  }

  const Items& items_;
  const Field& field_;
  Column column_;
  Buffer digits_;
  SecretVector<Limb> scratch_;
};

/// Room for a file, and the sink that fills it.
struct FileInMemory {
  explicit FileInMemory(const psi::Header& header)
      : pages(std::make_unique<Pages>(header.file_bytes(), Pages::Use::dense)) {}

  psi::Sink sink() const {
    return [end = pages->data()](ByteView bytes) mutable { end = copy_to(bytes, end); };
  }

  std::unique_ptr<Pages> pages;
};

ByteView bytes_in(const Pages& pages) { return {pages.data(), pages.size()}; }

}  // namespace

/// One step at a time, which can be cancelled, and leaves nothing on a GPU.
class PsiParty::Step {
 public:
  explicit Step(PsiParty& party) : party_(party), alone_(party.stepping_) {
    require_worker_stacks();
    const std::scoped_lock lock(party.stopping_);
    party.stop_ = {};
    workshop.run = {.schedule = party.schedule_, .stop = party.stop_.get_token()};
  }
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;
  ~Step() { wipe_gpus(workshop.engine); }

  void conclude(Report report) const {
    report.seconds.wall = party_.report_.seconds.wall + now() - workshop.run.started;
    if (party_.report_.kernels.empty())
      party_.report_ = std::move(report);
    else
      extend_report(party_.report_, report);
  }

  psi::Workshop workshop{WarmState::get().engine, registry()};

 private:
  PsiParty& party_;
  std::scoped_lock<std::mutex> alone_;
};

PsiParty::PsiParty(std::span<const gpucrypt_chunk> chunks, std::string_view normalize,
                   std::string_view device, int threads)
    : normalization_(psi::parse_normalization(normalize)) {
  try {
    schedule_.device = parse_device(device);
  } catch (const JobError&) {
    throw JobError("device: is auto, cpu, gpu or gpu:N[,gpu:M...]");
  }
  if (threads < 0 || threads > kMostThreads)
    throw JobError(fmt::format("threads: is from 1 to {}", kMostThreads));
  if (threads != 0) schedule_.threads = threads;
  for (const gpucrypt_chunk& chunk : chunks) {
    chunks_.emplace_back(has_integers(chunk) ? kIntegerIdentifier : kTextIdentifier).add(chunk);
    psi::Room().require(rows_ += chunk.count, "the column");
  }
}

void PsiParty::cancel() {
  const std::scoped_lock lock(stopping_);
  stop_.request_stop();
}

void PsiParty::read_column(const psi::Workshop& workshop, psi::ShuffledList& list) const {
  struct Part {
    const BorrowedColumn& chunk;
    std::size_t first;
    std::size_t count;
    std::size_t first_row;
    std::optional<StoppedByItem> stop;
  };
  std::vector<Part> parts;
  std::size_t row = 0;
  for (const BorrowedColumn& chunk : chunks_) {
    const std::size_t most = std::min(kMostPartRows, kMebibyte / (chunk.usual_bytes() + 1) + 1);
    for (std::size_t first = 0; first < chunk.size(); first += most)
      parts.push_back({chunk, first, std::min(most, chunk.size() - first), row + first});
    row += chunk.size();
  }

  parallel_for(parts.size(), schedule_.threads, [&](std::size_t number) {
    if (workshop.run.stop.stop_requested()) throw JobError("cancelled");
    Part& part = parts[number];
    Items items;
    items.set_range(part.first, part.count);
    part.chunk.read(items);
    items.seal();

    ItemIdentifiers identifiers(items, part.chunk.field());
    psi::Fingerprinter rows(normalization_, part.count);
    std::size_t i = 0;
    try {
      for (; i < part.count; ++i) rows.add(identifiers[i]);
      list.add(part.first_row, rows.finish());
    } catch (const ItemError& error) {
      part.stop.emplace(error.what(), part.first_row + i, error.code());
    }
  });
  for (const Part& part : parts) {
    if (part.stop) throw StoppedByItem(*part.stop);
  }
}

ByteView PsiParty::offer() {
  const Step step(*this);
  if (offer_) return bytes_in(*offer_);
  const std::future<void> gpu = step.workshop.start_gpu_for(rows_);
  psi::ShuffledList list(rows_);
  read_column(step.workshop, list);
  list.shuffle(rows_, schedule_.threads);
  if (list.size() == 0) throw JobError("the column has no identifier");
  places_ = std::make_unique<Pages>(rows_ * sizeof(psi::Place), Pages::Use::secret);
  list.place_rows(places(), schedule_.threads);

  psi::Party party = psi::Party::make(normalization_, list.size());
  FileInMemory file(party.offer);
  step.conclude(party.write_offer(list, file.sink(), step.workshop));
  party_ = std::move(party);
  offer_ = std::move(file.pages);
  return bytes_in(*offer_);
}

ByteView PsiParty::answer(ByteView their_offer) {
  const Step step(*this);
  if (!party_) throw JobError("the party has made no offer yet");
  const psi::Envelope envelope(their_offer, psi::Contents::offer, "their_offer");
  psi::Room().require(envelope.header().count, "their_offer");
  if (answer_) {
    step.conclude(party_->write_answer(
        envelope, bytes_in(*answer_), [](ByteView /*same*/) {}, step.workshop));
  } else {
    FileInMemory file(party_->answer_to(envelope));
    step.conclude(party_->write_answer(envelope, {}, file.sink(), step.workshop));
    answer_ = std::move(file.pages);
  }
  return bytes_in(*answer_);
}

Call::Done PsiParty::match(ByteView their_answer) {
  const Step step(*this);
  if (!party_ || !answer_) throw JobError("the party has answered no offer yet; answer theirs first");
  const Pages verdicts(rows_, Pages::Use::secret);
  party_->match({bytes_in(*answer_), psi::Contents::answer, "our answer"},
                {their_answer, psi::Contents::answer, "their_answer"}, places(), {verdicts.data(), rows_},
                schedule_.threads);

  static constexpr ResultField kShared{"shared", Type::boolean, 1};
  Call::Done done{std::make_unique<ResultTable>(std::span(&kShared, 1), rows_, nullptr), report_};
  const Column column{.data = verdicts.data(), .stride = 1, .width = 1, .usual = Presence::present};
  Permits no_idle_cores(0);
  ResultTable::Part part(no_idle_cores);
  done.table->write(0, {rows_, {{kShared, column}}}, part);
  done.table->deliver(part);
  done.report.items = rows_;
  done.report.seconds.wall += now() - step.workshop.run.started;
  return done;
}

}  // namespace gpucrypt
