#include "cli/record_options.hpp"

#include <fmt/format.h>

#include "cli/long_jobs.hpp"
#include "core/files/output_path.hpp"
#include "core/support/limits.hpp"

namespace gpucrypt::cli {
namespace {

/// In the order of `InputFormat`.
constexpr std::string_view kInputFormats[] = {"auto",  "jsonl",     "json", "lines",
                                              "files", "checksums", "csv",  "binary"};

std::optional<char> read_separator(const Arguments& arguments) {
  if (!arguments.has("separator")) return std::nullopt;
  const std::string text = arguments.text("separator");
  for (const auto& [character, word] :
       {std::pair{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {'\t', "\\t"}, {'|', "pipe"}}) {
    if (text == word || text == std::string(1, character)) return character;
  }
  throw JobError("--separator is a comma, a semicolon, tab or |");
}

InputOptions read_input(const BatchCommand& command, const Arguments& arguments, Records records) {
  InputOptions input{
      .path = arguments.text("input"),
      .format = static_cast<InputFormat>(std::ranges::find(kInputFormats, arguments.text("input-format")) -
                                         kInputFormats),
      .encoding = arguments.has("encoding") ? std::optional(arguments.encoding()) : std::nullopt,
      .nul_separated = arguments.has("null"),
      .keeps_blank_lines = arguments.has("keep-blank-lines"),
      .job_items = records == Records::job_items,
      .shard = read_shard(arguments),
      .separator = read_separator(arguments),
      .naming = Naming(arguments.all("field"), arguments.all("keep"), command.schema, command.results),
      .unheeded = command.unheeded};
  for (const Option& option : command.options) {
    if (!option.positional && option.kind != Kind::source) input.unheeded.push_back(option.name);
  }

  if (arguments.has("signed") || arguments.has("unsigned")) input.signed_records = arguments.has("signed");
  for (const std::string_view written : {"output", "report"}) input.outputs.add(arguments.text(written));
  if (arguments.has("detached")) input.path_suffixes.emplace_back(".sig");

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
  if (input.encoding == Encoding::text && input.format == InputFormat::automatic &&
      input.naming.required().empty()) {
    throw JobError(
        "--encoding text needs --input-format lines, jsonl, json or csv: "
        "a line of JSON could be a record or the message itself");
  }
  return input;
}

std::size_t binary_input_width(const BatchCommand& command, const Arguments& arguments,
                               const Operation& operation) {
  const Field* const field = command.schema.main();
  if (field == nullptr)
    throw JobError(fmt::format("{} has no main field, so it reads no binary records", command.name));
  const std::size_t width = arguments.number("width", 1, kMaxRecordBytes).value_or(operation.main_width());
  if (width == 0)
    throw JobError(fmt::format("nothing says how wide a binary {} is; give --width BYTES", field->name));
  return width;
}

std::optional<OutputFormat> read_output_format(const Arguments& arguments, const Operation& operation) {
  const std::string format = arguments.text("output-format");
  if (arguments.has("raw") && !format.empty()) throw JobError("--raw and --output-format exclude each other");
  if (arguments.has("raw")) return OutputFormat::raw;
  if (format == "jsonl") return OutputFormat::jsonl;
  if (format == "csv") return OutputFormat::csv;
  if (prefers_binary(arguments) && width_of(operation.results()) != 0) return OutputFormat::binary;
  if (format.empty()) return std::nullopt;
  throw JobError(fmt::format("binary output needs results of one width, and that of {} varies; {}",
                             operation.results().front().name,
                             "plaintexts need --expect-length, integers a --modulus, and signatures the raw "
                             "format and keys of one size"));
}

}  // namespace

std::vector<Option> record_options(const BatchCommand* command) {
  const auto reads = [&](auto holds) {
    return command == nullptr || std::ranges::any_of(command->schema.fields, holds, &Field::type);
  };
  const auto writes = [&](auto holds) {
    return command == nullptr || std::ranges::any_of(command->results, holds, &ResultField::type);
  };
  const bool takes_lists = command == nullptr || command->schema.listed != nullptr;
  const bool has_main = command == nullptr || command->schema.main() != nullptr;
  std::vector<std::string_view> idle_formats;
  if (!takes_lists) idle_formats = {"files", "checksums"};
  if (!has_main) idle_formats.insert(idle_formats.end(), {"lines", "binary"});

  return {{.name = "input",
           .kind = Kind::path,
           .help = "The records",
           .placeholder = "FILE",
           .fallback = "-",
           .positional = true},
          {.name = "input-format",
           .kind = Kind::value,
           .help = "How the records are laid out",
           .choices = {std::begin(kInputFormats), std::end(kInputFormats)},
           .fallback = "auto",
           .hidden_choices = idle_formats},
          {.name = "null",
           .kind = Kind::flag,
           .help = "Paths in a list of files end in NUL",
           .letter = '0',
           .hidden = !takes_lists},
          {.name = "width",
           .kind = Kind::value,
           .help = "The size of a binary record (default: as the key or curve says)",
           .placeholder = "BYTES",
           .hidden = !has_main},
          {.name = "separator",
           .kind = Kind::value,
           .help = "Between a table's cells: a comma, a semicolon, tab or | (default: as found)",
           .placeholder = "CHARACTER"},
          {.name = "field",
           .kind = Kind::values,
           .help = "The field or result NAME is called COLUMN in the file; may be repeated",
           .placeholder = "NAME=COLUMN"},
          {.name = "keep",
           .kind = Kind::values,
           .help = "Copy these columns or members to each result, besides id",
           .placeholder = "A,B|all"},
          {.name = "keep-blank-lines",
           .kind = Kind::flag,
           .help = "A blank line is a failed record, which keeps the rows of --raw jobs in place"},
          {.name = "encoding",
           .kind = Kind::value,
           .help = "How bytes are written",
           .choices = {"base64", "base64url", "hex", "text"},
           .fallback = "base64",
           .hidden = !reads(is_encoded) && !writes(is_encoded)},
          {.name = "output-encoding",
           .kind = Kind::value,
           .help = "The same, for results only; bytea is PostgreSQL's hex",
           .choices = {"base64", "base64url", "hex", "text", "bytea"},
           .hidden = !writes(is_encoded)},
          {.name = "output-format",
           .kind = Kind::value,
           .help = "How the results are laid out (default: as a table or binary input is, else jsonl)",
           .choices = {"jsonl", "csv", "binary"}},
          {.name = "decimal",
           .kind = Kind::flag,
           .help = "Write integers in decimal instead of hex",
           .hidden = !writes([](Type type) { return type == Type::integer; })},
          {.name = "raw", .kind = Kind::flag, .help = "Write bare values, one to a line"},
          {.name = "allow-formulas",
           .kind = Kind::flag,
           .help = "Write text to a table even if a spreadsheet would compute it"},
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

FileJob read_record_options(const BatchCommand& command, const Arguments& arguments, Records records) {
  return {.input = read_input(command, arguments, records),
          .style = {.encoding = parse_encoding(
                        arguments.text(arguments.has("output-encoding") ? "output-encoding" : "encoding")),
                    .follows_input = !arguments.has("output-encoding"),
                    .decimal = arguments.has("decimal"),
                    .allows_formulas = arguments.has("allow-formulas"),
                    .fail_fast = arguments.has("fail-fast")}};
}

bool prefers_binary(const Arguments& arguments) {
  if (arguments.has("output-format")) return arguments.text("output-format") == "binary";
  return arguments.text("input-format") == "binary" && !arguments.has("raw");
}

void settle_formats(const BatchCommand& command, const Arguments& arguments, const Operation& operation,
                    FileJob& job) {
  if (job.input.format == InputFormat::binary) {
    job.input.width = binary_input_width(command, arguments, operation);
  } else if (arguments.has("width")) {
    throw JobError("--width goes with --input-format binary");
  }
  job.format = read_output_format(arguments, operation);
  if (arguments.has("keep") && (job.format == OutputFormat::raw || job.format == OutputFormat::binary)) {
    throw JobError("bare results have no room for what --keep names; write jsonl or csv");
  }
}

}  // namespace gpucrypt::cli
