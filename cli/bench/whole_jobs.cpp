#include "cli/bench/whole_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/bench/memory_job.hpp"
#include "core/families/catalog.hpp"
#include "core/parameters/keys/new_key.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/support/test_values.hpp"
#include "core/tools/bench/filter.hpp"

namespace gpucrypt::cli {
namespace {

/// That of the first kernel with these words in its label.
Workload workload_of(std::string_view kernel) {
  return workload_for(*own_kernels_matching(kernel).front()).value();
}

Workload rewrapping() {
  Workload workload = workload_of("rsa-private RSA-2048");
  workload.new_key = workload_of("rsa-private RSA-3072").key;
  workload.reversal = std::exchange(workload.command, {"rewrap"});
  return workload;
}

Workload leaving_rsa() {
  Workload workload = rewrapping();
  workload.new_key = as_text(new_post_quantum_key(type_of(PostQuantumId::x_wing)));
  workload.reversal = CommandLine{"hpke-open"};
  return workload;
}

Workload opening() {
  return {{"hpke-open"},
          std::string(as_text(new_curve_key(named_curve(CurveId::x25519)))),
          workload_of("rsa-private RSA-2048").fields,
          CommandLine{"hpke-seal"}};
}

Workload auditing(std::string_view kernel) {
  return {.command = {"jwt-verify", {{"issuer", "bench"}}},
          .key = workload_of(kernel).key,
          .fields =
              [](TestValues& values) {
                return fmt::format(R"("claims":{{"iss":"bench","sub":"{}","exp":253402300799}})",
                                   values.uniform_bits(64).get_str(16));
              },
          .preparation = CommandLine{"jwt-sign"}};
}

template <KemTask Task>
Workload with_x_wing() {
  return kem_workload(type_of(PostQuantumId::x_wing), Task);
}

constexpr WholeJob kWholeJobs[] = {{"rewrap RSA-2048 to RSA-3072", rewrapping},
                                   {"rewrap RSA-2048 to X-Wing", leaving_rsa, "libraries"},
                                   {"hpke-open X25519", opening},
                                   {"encapsulate X-Wing", with_x_wing<KemTask::encapsulate>, "libraries"},
                                   {"decapsulate X-Wing", with_x_wing<KemTask::decapsulate>, "libraries"},
                                   {"jwt-verify ES256", [] { return auditing("ecdsa-verify P-256"); }},
                                   {"jwt-verify RS256", [] { return auditing("rsa-public RSA-2048"); }}};

/// A registry in which `auto` takes no library's row for the CPU.
std::vector<Kernel> rows_that_avoid_libraries() {
  std::vector<Kernel> rows = judging_rows();
  std::ranges::remove_copy_if(registry(), std::back_inserter(rows), &Kernel::is_cpu_only);
  for (Kernel& row : rows) row.beats_library = !row.is_library() && !row.wins_on_hopper_only;
  return rows;
}

}  // namespace

std::vector<WholeJob> whole_jobs_matching(std::string_view filter) {
  std::vector<WholeJob> found;
  std::ranges::copy_if(kWholeJobs, std::back_inserter(found),
                       [&](const WholeJob& job) { return matches(job.label, filter); });
  return found;
}

std::vector<const Kernel*> rows_beside(std::span<const WholeJob> jobs, std::string_view filter) {
  try {
    return rows_matching(filter);
  } catch (const JobError&) {
    if (jobs.empty()) throw;
    return {};
  }
}

JobFigures measure_whole_job(const Workload& workload, std::size_t batch_size, const Rig& rig) {
  const bool on_gpu = rig.gpu != nullptr;
  const std::size_t distinct = on_gpu ? 10'007 : kHostTileItems;
  const std::string records = make_records(workload, distinct, library_setting(rig));
  File input = file_in_memory(records);
  MemoryJob by_library(workload.command, workload.key, library_setting(rig), workload.new_key);
  const std::string expected = comparable_results(by_library, input, workload, rig);
  MemoryJob by_best_library(workload.command, workload.key, library_setting(rig, registry()),
                            workload.new_key);
  by_best_library.run(input, "/dev/null");  // sets up what the library keeps for a key
  const Report rival = by_best_library.run(input, "/dev/null");

  const std::vector<Kernel> rows = rows_that_avoid_libraries();
  MemoryJob job(workload.command, workload.key, {rig, rows, {}, batch_size}, workload.new_key);
  std::size_t wrong = count_wrong(comparable_results(job, input, workload, rig), expected, 1);

  const std::size_t copies = on_gpu ? kMostInputBytes / records.size() : 1;
  for (std::size_t i = 1; i < copies; ++i) input.write(as_bytes(records));
  std::vector<double> in_kernels;
  std::vector<double> with_copies;
  std::vector<double> wall;
  for (int i = 0; i < kTimedRuns; ++i) {
    const Report report = job.run(input, "/dev/null");
    in_kernels.push_back(report.seconds.kernel);
    with_copies.push_back(report.seconds.to_device + report.seconds.kernel + report.seconds.from_device);
    wall.push_back(report.seconds.wall);
    wrong += report.failed + report.recomputed;
  }
  const std::size_t count = copies * distinct;
  const Rate rate = Rate::of(count, wall);
  return {{count, Rate::of(count, in_kernels), Rate::of(count, with_copies), count / rate.per_second, 0},
          {workload.command.text(), count, rate, wrong},
          name_of(rival.kernels.front().kernel->arith),
          rival.items_per_second()};
}

std::size_t check_whole_job(const Workload& workload, std::size_t count, const Rig& rig) {
  constexpr std::size_t kFromLineEnd = 12;  // within the record's last value
  std::string records = make_records(workload, count, library_setting(rig));
  const std::vector<std::string_view> lines = lines_of(records);
  for (std::size_t i = 1; i < lines.size(); i += 3) {
    char& digit = records[lines[i].end() - records.data() - kFromLineEnd];
    digit = digit == 'A' ? 'B' : 'A';
  }

  const File input = file_in_memory(records);
  const auto results_by = [&](const Setting& setting) {
    MemoryJob job(workload.command, workload.key, setting, workload.new_key);
    return comparable_results(job, input, workload, rig);
  };
  const std::vector<Kernel> rows = rows_that_avoid_libraries();
  return count_wrong(results_by({rig, rows}), results_by(library_setting(rig)), 1);
}

}  // namespace gpucrypt::cli
