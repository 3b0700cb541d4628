#include "core/frontends/api/call.hpp"

#include <fmt/format.h>

#include "core/command/count_option.hpp"
#include "core/command/fraction_option.hpp"
#include "core/command/run_options.hpp"
#include "core/families/catalog.hpp"
#include "core/frontends/api/stack_room.hpp"
#include "core/frontends/api/warm_state.hpp"
#include "core/plumbing/text/integer_text.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_argument(std::string_view keyword, std::string_view fault) {
  throw JobError(fmt::format("{}: {}", keyword, fault));
}

bool only_schedules(const Option& option) {
  return option.name == "fail-fast" || option.name == kCountOption ||
         std::ranges::count(schedule_options(), option.name, &Option::name) != 0;
}

/// Leaves no item of a call in memory that outlasts it, however the call ends.
class Tidying {
 public:
  Tidying(Engine& engine, Prepared& prepared, bool has_keys, Gpu* gpu_of_columns)
      : engine_(engine), prepared_(prepared), has_keys_(has_keys), gpu_of_columns_(gpu_of_columns) {}
  Tidying(const Tidying&) = delete;
  Tidying& operator=(const Tidying&) = delete;
  ~Tidying() {
    if (!has_keys_) prepared_.kernels.drop_routines();
    wipe_gpus(engine_, gpu_of_columns_);
  }

 private:
  Engine& engine_;
  Prepared& prepared_;
  bool has_keys_;
  Gpu* gpu_of_columns_;  ///< It outlasts the call even if the engine has released it meanwhile.
};

}  // namespace

Call::Call(std::string_view name) : function_(find_function(name)), description_(function_.name) {
  arguments_.limit_results(function_.command->library_results);
  if (!function_.settled_option.empty())
    arguments_.add(function_.settled_option, std::string(function_.settled_value));
}

std::string Call::take_name(std::string_view name) {
  std::string keyword = keyword_of(name);
  if (function_.option(keyword) == nullptr && function_.field(keyword) == nullptr) {
    throw JobError(fmt::format("{} has no argument '{}'", function_.name, name));
  }
  const Option* const option = function_.option(keyword);
  const bool may_repeat = option != nullptr && option->kind == Option::Kind::values;
  if (!named_.insert(keyword).second && !may_repeat) refuse_argument(keyword, "given twice");
  return keyword;
}

void Call::set_text(std::string_view name, std::string_view value) {
  const std::string keyword = take_name(name);
  const bool names_file =
      function_.option(keyword) != nullptr && function_.option(keyword)->path_start(value);
  if (const Field* field = names_file ? nullptr : function_.field(keyword)) {
    if (field->type == Type::bytes) refuse_argument(keyword, "takes bytes, not text");
    if (field->type != Type::integer) return set_value(keyword, as_bytes(value));
    const bool negative = field->is_signed && value.starts_with('-');
    const Integer number = parse_integer(value.substr(negative ? 1 : 0), field->max_bits, keyword);
    SecretBytes octets(std::max(byte_length(number), 1));
    to_octets(number, octets);
    return set_value(keyword, octets, negative);
  }

  const Option& option = *function_.option(keyword);
  if (option.kind == Option::Kind::keys)
    refuse_argument(keyword, "takes keys that have been loaded, not text");
  if (option.kind == Option::Kind::flag && value != "true" && value != "false")
    refuse_argument(keyword, "is true or false");
  if (option.kind == Option::Kind::flag && value == "false") {
    if (!option.opposite.empty() && !named_.contains(keyword_of(option.opposite)))
      set_text(option.opposite, "true");
    return;
  }
  arguments_.add(option.name, std::string(value));
  if (option.path_start(value)) may_be_kept_ = false;
  if (!only_schedules(option)) describe(option, value);
}

void Call::describe(const Option& option, std::string_view value) {
  if (option.secret) {
    may_be_kept_ = false;
    value = {};
  }
  description_ += fmt::format(" {} {} {}", option.name, value.size(), value);
}

void Call::set_bytes(std::string_view name, ByteView value) { set_value(take_name(name), value); }

// Where an option stands for a field of all items, it picks the faster kernels.
void Call::set_value(const std::string& keyword, ByteView value, bool negative) {
  const Option* const option = function_.option(keyword);
  const Field* const field = function_.field(keyword);
  has_field_value_ |= field != nullptr;
  if (option == nullptr || (field != nullptr && option->kind == Option::Kind::object)) {
    columns_.emplace_back(*field, value, negative);
    return;
  }
  if (option->kind != Option::Kind::bytes && option->kind != Option::Kind::integer)
    refuse_argument(keyword, "takes no bytes");
  arguments_.set_bytes(option->name, value);
  describe(*option, as_text(value));
}

void Call::set_keys(std::string_view name, std::shared_ptr<const KeyRing> keys) {
  const std::string keyword = take_name(name);
  const Option* const option = function_.option(keyword);
  if (option == nullptr || option->kind != Option::Kind::keys) refuse_argument(keyword, "takes no keys");
  keys_.push_back(keys.get());
  arguments_.set_keys(option->name, std::move(keys));
  description_ += " " + keyword;
}

void Call::add_chunk(std::string_view name, const gpucrypt_chunk& chunk, std::optional<int> gpu) {
  const Field* const field = function_.field(keyword_of(name));
  for (BorrowedColumn& column : columns_) {
    if (&column.field() == field && !column.is_shared()) return column.add(chunk, gpu);
  }
  const std::string keyword = take_name(name);
  if (field == nullptr) refuse_argument(keyword, "takes one value, not a column");
  columns_.emplace_back(*field).add(chunk, gpu);
}

std::size_t Call::count_items() const {
  const BorrowedColumn* first = nullptr;
  for (const BorrowedColumn& column : columns_) {
    if (column.is_shared()) continue;
    if (first == nullptr) first = &column;
    if (column.size() == first->size()) continue;
    refuse_argument(keyword_of(column.field()), fmt::format("has {} values, but {} has {}", column.size(),
                                                            keyword_of(first->field()), first->size()));
  }
  if (const std::optional<std::size_t> count = item_count(arguments_)) {
    if (first == nullptr) return *count;
    refuse_argument(keyword_of(first->field()), "cannot be given with count, which stands for the items");
  }
  if (function_.command->schema.fields.empty()) throw JobError(function_.name + " needs count");
  if (first == nullptr && !has_field_value_) throw JobError(function_.name + " was given none of its fields");
  return first != nullptr ? first->size() : 1;
}

void Call::refuse_exclusive_fields() const {
  for (const auto& [one, other] : function_.command->schema.exclusive) {
    if (!named_.contains(keyword_of(one)) || !named_.contains(keyword_of(other))) continue;
    refuse_argument(one.name, fmt::format("cannot be given with {}; keep one", other.name));
  }
}

void Call::refuse_idle_fields() const {
  for (const BorrowedColumn& column : columns_) {
    const std::string_view option = column.field().option;
    if (!option.empty() && !arguments_.has(option))
      refuse_argument(column.field().name, "goes with " + keyword_of(option));
  }
}

void Call::refuse_reused_randomness(std::size_t size) const {
  for (const BorrowedColumn& column : columns_) {
    if (!column.field().is_single_use || !column.repeats_a_value(size)) continue;
    refuse_argument(
        keyword_of(column.field()),
        "one value cannot serve several items; give one for each, or leave it out for fresh ones");
  }
}

std::shared_ptr<Prepared> Call::prepare() const {
  const auto make = [&] {
    return std::make_shared<Prepared>(function_.command->make_operation(arguments_), registry(),
                                      read_kernel_choice(arguments_));
  };
  if (may_be_kept_) return WarmState::get().prepared(description_, keys_, make);
  std::shared_ptr<Prepared> made = make();
  made->experience = WarmState::get().experience(description_);
  return made;
}

std::shared_ptr<Gpu> Call::gpu_of_columns(ScheduleOptions& schedule) {
  const auto first =
      std::ranges::find_if(columns_, [](const BorrowedColumn& column) { return column.gpu().has_value(); });
  if (first == columns_.end()) return nullptr;
  const int index = first->gpu().value_or(0);
  const auto refuse = [&](std::string_view other) {
    refuse_argument(keyword_of(first->field()), fmt::format("is on gpu:{}, but {}", index, other));
  };
  for (const BorrowedColumn& column : columns_) {
    if (column.gpu().value_or(index) != index)
      refuse(fmt::format("{} is on gpu:{}; move them to one", keyword_of(column.field()),
                         column.gpu().value_or(0)));
  }
  const std::vector<int>& named = schedule.device.gpus;
  if (schedule.device.kind == DeviceChoice::Kind::cpu ||
      std::ranges::count(named, index) != std::ssize(named))
    refuse(fmt::format("the device is {}; leave that out, or move the array", arguments_.text("device")));

  schedule.device = {DeviceChoice::Kind::gpu, {index}};
  std::shared_ptr<Gpu> gpu = WarmState::get().engine.gpus().open({index}).front();
  for (BorrowedColumn& column : columns_) column.settle_for(*gpu);
  return gpu;
}

std::unique_ptr<ResultTable> Call::make_table(std::span<const ResultField> fields, std::size_t size,
                                              const std::shared_ptr<Gpu>& gpu) const {
  return std::make_unique<ResultTable>(
      fields, size, [&function = function_](std::string_view message) { return function.reword(message); },
      gpu);
}

Call::Done Call::run(const BlockVisitor& visit, std::size_t size) {
  RunOptions options{.stop = stop_.get_token()};
  require_worker_stacks();
  if (!visit) size = count_items();
  refuse_exclusive_fields();
  refuse_idle_fields();
  refuse_reused_randomness(size);
  arguments_.apply_rules(function_.options);
  options.schedule = read_schedule(arguments_);
  for (BorrowedColumn& column : columns_) column.set_fraction_bits(fraction_bits(arguments_));
  const std::shared_ptr<Prepared> prepared = prepare();

  const Operation& operation = *prepared->operation;
  Engine& engine = WarmState::get().engine;
  const std::shared_ptr<Gpu> gpu = gpu_of_columns(options.schedule);
  const Tidying tidying(engine, *prepared, !keys_.empty(), gpu.get());
  const std::unique_ptr<JobState> state = operation.begin_job();
  options.state = state.get();
  const auto* const totals = dynamic_cast<const Totals*>(state.get());

  const bool fail_fast = arguments_.has("fail-fast");
  auto table =
      make_table(visit || totals != nullptr ? std::vector<ResultField>() : operation.results(), size, gpu);
  done_ = 0;
  Report report =
      ColumnFeed({columns_, nullptr, *table, visit, fail_fast, done_}).run(engine, *prepared, options);
  if (fail_fast && table->errors() > 0) {
    const std::size_t index = table->first_error();
    throw StoppedByItem(table->message(index), index, static_cast<ErrorCode>(table->statuses()[index]));
  }
  if (totals != nullptr) {
    // With nothing but its main field, a sum has one total, even of no items.
    table = make_table(operation.results(),
                       std::max<std::size_t>(totals->count(), columns_.size() == 1 ? 1 : 0), gpu);
    std::atomic<std::size_t> totals_done = 0;
    report.seconds.wall = ColumnFeed({{}, totals, *table, visit, fail_fast, totals_done})
                              .run(engine, *prepared, options)
                              .seconds.wall;
  }
  if (state) state->conclude();
  report.command = function_.command->name;
  report.items = size;
  report.failed = table->failed();
  return {std::move(table), std::move(report)};
}

}  // namespace gpucrypt
