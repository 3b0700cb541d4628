#include "cli/batch.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/long_jobs.hpp"
#include "cli/migration.hpp"
#include "cli/record_settings.hpp"
#include "cli/terminal.hpp"
#include "core/command/count_option.hpp"
#include "core/command/fraction_option.hpp"
#include "core/command/run_options.hpp"
#include "core/families/catalog.hpp"
#include "core/plumbing/files/output_path.hpp"
#include "core/plumbing/files/whole_file.hpp"
#include "core/plumbing/support/log.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/escaping.hpp"

namespace gpucrypt::cli {
namespace {

std::vector<std::string> files_to_read(const Command& command, const Arguments& arguments) {
  std::vector<std::string> inputs;
  if (!arguments.has("input") && !arguments.has(kCountOption)) inputs.emplace_back("-");
  for (const Option& option : command.options) {
    if (option.name == "output" || option.name == "report") continue;
    for (const std::string& value : arguments.all(option.name)) {
      if (const auto start = option.path_start(value)) inputs.push_back(value.substr(*start));
    }
  }
  return inputs;
}

/// A key or a number would leave nothing of standard input for the records. Neither the results nor the
/// report may replace a file that the job reads, or each other.
void protect_inputs(const Command& command, const Arguments& arguments) {
  std::vector<std::string> inputs = files_to_read(command, arguments);
  if (std::ranges::count(inputs, "-") > 1) {
    throw JobError("standard input can be read only once; give the records or the option's value as a file");
  }
  refuse_overwriting(arguments.text("output"), inputs);
  if (!arguments.has("report")) return;
  if (arguments.text("output") != "-") inputs.push_back(arguments.text("output"));
  refuse_overwriting(arguments.text("report"), inputs);
}

/// After --detached, the arguments are the files to sign or verify, unless an option says that one is a list.
/// Puts a list of them in their place, which lasts as long as the result.
File list_detached_files(Arguments& arguments, Records records) {
  const std::vector<std::string> paths = arguments.all("input");
  const auto names_files = [](const std::string& field) {
    return lower_case(field).starts_with("file=") && !field.ends_with('=');
  };
  if (records != Records::input || !arguments.has("detached") || arguments.text("input") == "-" ||
      arguments.has("input-format") || arguments.has("null") ||
      std::ranges::any_of(arguments.all("field"), names_files)) {
    if (paths.size() > 1)
      throw JobError(
          "a job has one input; to sign or verify several files, give --detached and no --input-format");
    return {};
  }
  File list = File::in_memory("the list of files");
  for (const std::string& path : paths) list.write(as_bytes(path + '\0'));
  arguments.remove("input");
  arguments.add("input", list.path_to_reopen());
  arguments.add("null", "true");
  return list;
}

void refuse_what_cannot_apply(const BatchCommand& batch, const Arguments& arguments) {
  if (batch.schema.fields.empty() && !arguments.has(kCountOption))
    throw JobError(fmt::format("a job of {} needs --count", batch.name));
  if (const std::string path = arguments.text("output"); batch.makes_keys && is_replaceable(path))
    refuse_existing_key_file(path);
  if (fraction_bits(arguments) && batch.schema.main() != nullptr && batch.schema.main()->is_signed &&
      arguments.text("input-format") == "binary")
    throw JobError("binary records hold integers, and --fraction-bits is for decimal text; leave it out");
  if (!batch.gives_totals) return;
  if (arguments.has("keep")) throw JobError("a total has many records, so --keep has none to copy from");
  if (arguments.has("resume"))
    throw JobError("a sum writes nothing before its end; run it again without --resume");
}

Report run_job(Prepared& prepared, Engine& engine, const BatchCommand& batch, const Arguments& arguments,
               const FileJob& job) {
  if (const std::optional<std::size_t> count = item_count(arguments))
    return run_counted_job(engine, prepared, *count, job);
  const Schema schema = batch.schema_for(arguments);
  return batch.gives_totals ? run_file_sum(engine, prepared, schema, job)
                            : run_file_job(engine, prepared, schema, job);
}

void show_progress(ProgressBar& bar, const Progress& progress, double started) {
  if (!bar.due()) return;
  const double records = progress.tally.records;
  std::optional<double> fraction;
  if (progress.total_bytes) fraction = static_cast<double>(progress.input_bytes) / *progress.total_bytes;
  bar.draw(fraction,
           fmt::format("{} records  {}/s", in_short(records), in_short(records / (now() - started))));
}

void summarise(const Report& report) {
  const Kernel& kernel = *report.kernels.front().kernel;
  logger().log(has_terminal() ? spdlog::level::info : spdlog::level::debug,
               "{} {}, {} failed, in {:.2f} s ({}/s) on {} ({}, {})", report.items,
               report.items == 1 ? "record" : "records", report.failed, report.seconds.wall,
               in_short(report.items_per_second()), report.device_name(), name_of(kernel.algorithm),
               name_of(kernel.arith));
}

}  // namespace

void refuse_existing_key_file(const std::string& path) {
  if (!is_taken(path)) return;
  throw JobError(fmt::format("{} exists, and keygen never overwrites; choose another name", printable(path)));
}

int run_batch(const Command& command, Arguments arguments, Records records) {
  const BatchCommand& batch = command.batch->for_operation(arguments.text("operation"));
  protect_inputs(command, arguments);
  refuse_what_cannot_apply(batch, arguments);
  const File list = list_detached_files(arguments, records);
  FileJob job = read_record_options(batch, command.batch->options, arguments, records);
  KernelChoice kernel = read_kernel_choice(arguments);
  job.run.schedule = read_schedule(arguments);
  if (arguments.has("report")) require_writable(arguments.text("report"));
  const bool is_binary = prefers_binary(arguments);
  if (is_binary) {
    arguments.use_binary_fallbacks(command.options);
    arguments.limit_results(batch.binary_results);
  }

  Engine engine;
  std::unique_ptr<Operation> made = batch.make_operation(arguments);
  if (records != Records::input) kernel.arith = arith_of_stored_job(kernel.arith, *made);
  Prepared prepared(std::move(made), registry(), std::move(kernel));
  const Operation& operation = *prepared.operation;
  settle_formats(batch, arguments, operation, job);
  job.input.settings = read_settings(command.batch->options, batch, arguments, operation, job.input.naming);
  job.output = {.path = arguments.text("output"),
                .secret = operation.has_secret_results(),
                .resume = arguments.has("resume"),
                .input_path = job.input.path,
                .identity = job_identity(command, arguments, operation, is_binary)};
  if (job.output.resume) job.output.earlier = as_first_release_saw(command, arguments, operation, is_binary);

  // Results on the same terminal would tear the bar.
  ProgressBar bar(!arguments.has("quiet") && (job.output.path != "-" || isatty(STDOUT_FILENO) == 0));
  job.on_progress = [&](const Progress& progress) { show_progress(bar, progress, job.run.started); };
  Report report = run_job(prepared, engine, batch, arguments, job);
  report.command = command.name;
  bar.erase();
  engine.gpus().abandon();

  summarise(report);
  if (arguments.has("report")) write_file_atomically(arguments.text("report"), as_bytes(report.to_json()));
  if (report.items == 0 && operation.needs_items() && !job.input.shard) {
    logger().error("the input has no records");
    return kRecordFailed;
  }
  if (report.items > 0 && report.failed == report.items) {
    if (const std::string advice = operation.advice_when_all_fail(); !advice.empty())
      logger().warn("{}", advice);
  }
  return report.failed == 0 ? kSuccess : kRecordFailed;
}

}  // namespace gpucrypt::cli
