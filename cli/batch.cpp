#include "cli/batch.hpp"

#include <unistd.h>

#include <algorithm>

#include "cli/device_options.hpp"
#include "cli/long_jobs.hpp"
#include "cli/terminal.hpp"
#include "core/engine/job.hpp"
#include "core/files/output_path.hpp"
#include "core/support/log.hpp"

namespace gpucrypt::cli {
namespace {

std::vector<Option> record_options() {
  const std::vector<std::string_view> encodings = {"base64", "base64url", "hex", "text"};
  return {{.name = "input",
           .kind = Kind::path,
           .help = "The records",
           .placeholder = "FILE",
           .fallback = "-",
           .positional = true},
          {.name = "input-format",
           .kind = Kind::value,
           .help = "How the records are laid out",
           .choices = {"auto", "jsonl", "json", "lines", "files", "checksums"},
           .fallback = "auto"},
          {.name = "null", .kind = Kind::flag, .help = "Paths in a list of files end in NUL", .letter = '0'},
          {.name = "encoding",
           .kind = Kind::value,
           .help = "How bytes are written",
           .choices = encodings,
           .fallback = "base64"},
          {.name = "output-encoding",
           .kind = Kind::value,
           .help = "The same, for results only",
           .choices = encodings},
          {.name = "decimal", .kind = Kind::flag, .help = "Write integers in decimal instead of hex"},
          {.name = "raw", .kind = Kind::flag, .help = "Write bare values, one to a line"},
          {.name = "output",
           .kind = Kind::path,
           .help = "Write the results here",
           .placeholder = "FILE",
           .fallback = "-",
           .letter = 'o'},
          {.name = "report",
           .kind = Kind::path,
           .help = "Write counts and timings here, as JSON",
           .placeholder = "FILE"},
          {.name = "fail-fast", .kind = Kind::flag, .help = "Stop at the first record that fails"}};
}

InputOptions read_input(const Arguments& arguments, Records records) {
  InputOptions input{.path = arguments.text("input"),
                     .format = parse_input_format(arguments.text("input-format")),
                     .nul_separated = arguments.has("null"),
                     .job_items = records == Records::job_items,
                     .shard = read_shard(arguments)};
  if (input.job_items) {
    const bool json = input.format == InputFormat::automatic || input.format == InputFormat::json ||
                      input.format == InputFormat::jsonl;
    if (json && !input.nul_separated && !input.shard) return input;
    throw JobError(R"(a job's "items" are JSON; --input-format, -0 and --shard go with "input")");
  }
  if (input.nul_separated && input.format == InputFormat::automatic) input.format = InputFormat::files;
  if (input.nul_separated && input.format != InputFormat::files && input.format != InputFormat::checksums) {
    throw JobError("-0 goes with --input-format files or checksums");
  }
  if (input_encoding(arguments) == Encoding::text) {
    if (input.format == InputFormat::automatic) {
      throw JobError(
          "--encoding text needs --input-format lines, jsonl or json: "
          "a line of JSON could be a record or the message itself");
    }
    input.verbatim_lines = input.format == InputFormat::lines;
  }
  return input;
}

RecordOptions read_records(const Arguments& arguments) {
  const std::string_view output_encoding = arguments.has("output-encoding") ? "output-encoding" : "encoding";
  return {.encoding = arguments.has("encoding") ? std::optional(input_encoding(arguments)) : std::nullopt,
          .format = {.encoding = parse_encoding(arguments.text(output_encoding)),
                     .decimal = arguments.has("decimal"),
                     .raw = arguments.has("raw")},
          .fail_fast = arguments.has("fail-fast")};
}

std::vector<std::string> files_to_read(const Command& command, const Arguments& arguments) {
  std::vector<std::string> inputs;
  if (!arguments.has("input")) inputs.emplace_back("-");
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
               in_short(report.items_per_second()), report.device_name(), kernel.algorithm, kernel.arith);
}

}  // namespace

std::vector<Option> batch_options() {
  return joined(
      {record_options(), long_job_options(), schedule_options(), kernel_options(), verbosity_options()});
}

Encoding input_encoding(const Arguments& arguments) { return parse_encoding(arguments.text("encoding")); }

int run_batch(const Command& command, const Arguments& arguments, Records records) {
  JobOptions job{.command = std::string(command.name),
                 .input = read_input(arguments, records),
                 .records = read_records(arguments),
                 .kernel = read_kernel_choice(arguments),
                 .schedule = read_schedule(arguments)};
  protect_inputs(command, arguments);
  if (arguments.has("report")) require_writable(arguments.text("report"));
  const std::unique_ptr<Operation> operation = command.make_operation(arguments);
  job.output = {.path = arguments.text("output"),
                .secret = operation->has_secret_results(),
                .resume = arguments.has("resume"),
                .input_path = job.input.path,
                .identity = job_identity(command, arguments, *operation)};

  // Results on the same terminal would tear the bar.
  ProgressBar bar(!arguments.has("quiet") && (job.output.path != "-" || isatty(STDOUT_FILENO) == 0));
  job.on_progress = [&](const Progress& progress) { show_progress(bar, progress, job.started); };
  const Report report = run_job(*operation, job);
  bar.erase();

  summarise(report);
  if (arguments.has("report")) write_file_atomically(arguments.text("report"), as_bytes(report.to_json()));
  if (report.items == 0 && operation->needs_records() && !job.input.shard) {
    logger().error("the input has no records");
    return kRecordFailed;
  }
  if (report.items > 0 && report.failed == report.items) {
    if (const std::string advice = operation->advice_when_all_fail(); !advice.empty())
      logger().warn("{}", advice);
  }
  return report.failed == 0 ? kSuccess : kRecordFailed;
}

}  // namespace gpucrypt::cli
