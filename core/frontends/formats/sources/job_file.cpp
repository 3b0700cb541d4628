#include "core/frontends/formats/sources/job_file.hpp"

#include <fmt/format.h>

#include <set>

#include "core/frontends/formats/sources/job_scanner.hpp"
#include "core/frontends/formats/syntax/splitter.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/json_fault.hpp"
#include "core/plumbing/text/json_members.hpp"

namespace gpucrypt {
namespace {

using Kind = JsonValue::Kind;

/// One checked JSON value. `name` is for messages.
class Json {
 public:
  Json(std::string_view name, std::string_view written, std::uint64_t line = 1) : name_(name) {
    const JsonMembers::Fault fault = members_.parse_copy(written);
    const std::string_view text = members_.copy();
    if (fault == JsonMembers::Fault::too_deep) refuse("is nested too deep");
    if (fault == JsonMembers::Fault::not_utf8) refuse("is not UTF-8; save the file as UTF-8");
    if (fault != JsonMembers::Fault::none)
      refuse("is not valid JSON" + locate_json_fault(std::string(line - 1, '\n').append(text)).value_or(""));
    const std::optional<JsonValue> value = members_.value_of(text);
    if (!value) refuse("holds half of a UTF-16 surrogate pair");
    value_ = *value;
  }

  Kind kind() const { return value_.kind; }
  std::string_view written() const { return value_.text; }

  std::string string_or_number() const {
    if (kind() != Kind::string && kind() != Kind::number) refuse("must be a string or a number");
    if (value_.text.find('\0') != std::string_view::npos) refuse("cannot hold a NUL");
    return std::string(value_.text);
  }

  std::span<const JsonMember> members() const {
    if (kind() != Kind::object) refuse("must be an object");
    return members_.members();
  }

 private:
  [[noreturn]] void refuse(std::string_view fault) const {
    throw JobError(fmt::format("\"{}\" {}", name_, fault));
  }

  std::string name_;
  JsonMembers members_;
  JsonValue value_{};
};

void note_once(std::set<std::string>& seen, const std::string& name) {
  if (!seen.insert(name).second) throw JobError(fmt::format("\"{}\" is given twice", name));
}

JobFile::Option read_option(const JsonMember& member) {
  JobFile::Option option{.name = lower_case(member.name)};
  std::ranges::replace(option.name, '_', '-');
  const Json value(member.name, member.written);
  if (value.kind() == Kind::boolean) {
    option.flag = value.written() == "true";
  } else if (value.kind() == Kind::object) {
    option.is_object = true;
    option.values.emplace_back(value.written());
  } else if (value.kind() == Kind::array) {
    const std::unique_ptr<Splitter> elements = make_json_splitter(1, true);
    for (std::string_view rest = value.written(); const auto element = elements->next(rest, true);) {
      option.values.push_back(Json(member.name, element->text).string_or_number());
    }
  } else {
    option.values.push_back(value.string_or_number());
  }
  return option;
}

std::vector<JobFile::Option> read_options(const Json& object) {
  std::vector<JobFile::Option> options;
  std::set<std::string> seen;
  for (const JsonMember& member : object.members()) {
    note_once(seen, options.emplace_back(read_option(member)).name);
  }
  return options;
}

void read_member(const std::string& name, const Json& value, JobFile& job) {
  if (name == "version") {
    if (const std::string version = value.string_or_number(); version == "1" || version == "1.0") return;
    throw JobError("this gpucrypt reads job files of \"version\" 1 only; a later one may read this job");
  }
  if (name == "command") {
    job.command = value.string_or_number();
  } else if (name == "options") {
    job.options = read_options(value);
  } else if (name == "input") {
    job.input = value.string_or_number();
  } else if (name != "comment" && name != "description" && name != "$schema") {
    throw JobError(
        fmt::format(R"(unknown member "{}"; a job has "version", "command", "options", and "items" )"
                    R"(or "input". Records are given to their command, not to 'run')",
                    name));
  }
}

}  // namespace

void refuse_job_records() {
  throw JobError(R"(give the records either as "items": [...] or as "input": "FILE")");
}

JobFile read_job_file(const std::string& path) {
  TextSource source(path);
  JobScanner scanner(source);
  JobFile job;
  std::set<std::string> seen;
  while (const std::optional<std::string> name = scanner.next_name()) {
    note_once(seen, *name);
    if (name == "items") {
      scanner.skip_array();
    } else {
      const std::uint64_t line = scanner.line();
      read_member(*name, Json(*name, as_text(scanner.take_value()), line), job);
    }
  }
  if (!seen.contains("version")) throw JobError(R"("version" is missing; add "version": 1)");
  if (!seen.contains("command")) throw JobError("\"command\" is missing");
  job.has_items = seen.contains("items");
  if (job.has_items && job.input) refuse_job_records();
  return job;
}

}  // namespace gpucrypt
