#include "cli/bench/memory_job.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <future>
#include <random>

#include "cli/command.hpp"
#include "core/families/catalog.hpp"
#include "core/frontends/formats/file_job.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/plumbing/text/characters.hpp"

namespace gpucrypt::cli {
namespace {

std::string path_of(const File& file) { return fmt::format("/proc/self/fd/{}", file.descriptor()); }

std::unique_ptr<Operation> operation_for(const BatchCommand& command, const CommandLine& line,
                                         std::string_view key, std::string_view new_key) {
  Arguments arguments;
  for (const auto& [option, file] : {std::pair{"key", key}, {"to", new_key}}) {
    if (!file.empty())
      arguments.set_keys(option, std::make_shared<KeyRing>(as_bytes(file), option, Passphrase::given({})));
  }
  for (const auto& [option, value] : line.options) arguments.add(option, value);
  arguments.apply_rules(command.options);
  return command.make_operation(arguments);
}

Naming naming_for(const BatchCommand& command, const CommandLine& line) {
  std::vector<std::string> fields;
  for (const auto& [option, value] : line.options) {
    if (option == "field") fields.push_back(value);
  }
  return {fields, {}, command.schema, command.results};
}

}  // namespace

const std::vector<Kernel>& judging_rows() {
  static const std::vector<Kernel> rows = [] {
    std::vector<Kernel> found;
    for (const Kernel& row : registry()) {
      if (!row.routine) continue;
      Kernel& judge = found.emplace_back(row);
      if (!row.is_library()) {  // A spare judge stands in for one.
        judge.algorithm = Algorithm::library;
        judge.arith = Arith::limbs;
      }
      judge.fits = [&row](const Problem& problem) {
        return row.fits(problem) && (row.is_reference() || !judge_of(problem).is_reference());
      };
    }
    return found;
  }();
  return rows;
}

Setting library_setting(const Rig& rig, std::span<const Kernel> rows) {
  return {.rig = {nullptr, rig.threads},
          .rows = rows,
          .choice = {.algorithm = std::string(name_of(Algorithm::library)), .variable_time = true}};
}

MemoryJob::MemoryJob(const CommandLine& line, std::string_view key, const Setting& setting,
                     std::string_view new_key)
    : command_(find_command(line.name).batch->for_operation(line.operation)),
      schedule_{{setting.rig.gpu != nullptr ? DeviceChoice::Kind::gpu : DeviceChoice::Kind::cpu},
                setting.rig.threads,
                setting.batch_size},
      engine_([gpu = setting.rig.gpu](const std::vector<int>& /*indices*/) {
        return Gpus{{gpu, [](Gpu* /*lent*/) {}}};
      }),
      prepared_(operation_for(command_, line, key, new_key), setting.rows, setting.choice),
      naming_(naming_for(command_, line)) {}

Report MemoryJob::run(const File& input, const std::string& output) {
  return run_file_job(
      engine_, prepared_, command_.schema,
      {.input = {.path = path_of(input), .naming = naming_}, .output = {.path = output}, .run = {schedule_}});
}

std::string MemoryJob::results_for(const File& input) {
  int ends[2] = {-1, -1};
  if (pipe2(ends, O_CLOEXEC) != 0) throw_file_error("make", "a pipe");
  File from = File::adopt(ends[0], "a pipe");
  auto writing = std::async(std::launch::async, [&] { run(input, path_of(File::adopt(ends[1], "a pipe"))); });

  std::string results;
  std::vector<Byte> piece(1 << 20);
  while (const std::size_t size = from.read(piece)) results += as_text(ByteView(piece).first(size));
  writing.get();
  return results;
}

File file_in_memory(std::string_view text) {
  File file = File::adopt(memfd_create("bench", MFD_CLOEXEC), "a file in memory");
  file.write(as_bytes(text));
  return file;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) lines.push_back(take_line(text));
  return lines;
}

std::string make_records(const Workload& workload, std::size_t count, const Setting& by_library) {
  TestValues values(std::random_device{}());
  std::vector<std::string> fields(count);
  std::string records;
  for (std::size_t i = 0; i < count; ++i) {
    fields[i] = workload.fields(values);
    records += fmt::format("{{\"id\":{},{}}}\n", i, fields[i]);
  }
  if (!workload.preparation) return records;

  std::string prepared =
      MemoryJob(*workload.preparation, workload.key, by_library).results_for(file_in_memory(records));
  if (!workload.keeps_fields) return prepared;
  records.clear();
  const std::vector<std::string_view> results = lines_of(prepared);
  for (std::size_t i = 0; i < count; ++i)
    records += fmt::format("{{{},{}\n", fields[i], results.at(i).substr(1));
  return records;
}

std::string comparable_results(MemoryJob& job, const File& input, const Workload& workload, const Rig& rig) {
  std::string results = job.results_for(input);
  if (!workload.reversal) return results;
  return MemoryJob(*workload.reversal, workload.new_key, library_setting(rig))
      .results_for(file_in_memory(results));
}

std::size_t count_wrong(std::string_view results, std::string_view expected, std::size_t copies) {
  const std::vector<std::string_view> got = lines_of(results);
  const std::vector<std::string_view> wanted = lines_of(expected);
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < wanted.size() * copies; ++i)
    wrong += i < got.size() && got[i] == wanted[i % wanted.size()] ? 0 : 1;
  return wrong;
}

}  // namespace gpucrypt::cli
