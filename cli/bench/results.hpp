// What a run of `bench` found, as a table and as JSON, and how it compares with an earlier run.
#pragma once

#include <map>

#include "cli/bench/end_to_end.hpp"

namespace gpucrypt::cli {

/// Rates of an earlier run.
struct Earlier {
  Rate kernel;
  std::optional<Rate> end_to_end;
};

struct Result {
  const Case* measured;
  std::optional<Throughput> throughput;  ///< In operations, not items, a second.
  std::optional<EndToEnd> end_to_end;
  std::string_view library;  ///< Which one the next figure is of.
  std::optional<double> library_per_second;
  std::optional<double> sustained_per_second;
  std::optional<Multiplies> multiplies;
  std::optional<double> ceiling_share;
  std::optional<Earlier> earlier;
  std::string error;  ///< Why the figures that are missing could not be measured.

  std::size_t wrong() const;

  /// True if an earlier rate is higher by more than 5%, and by more than the spread of either run.
  bool regressed() const;
};

/// Text for people, with only the columns that some row has.
struct Table {
  struct Heading {
    std::string head;
    bool is_figure;
  };

  std::vector<Heading> columns;
  std::vector<std::vector<std::string>> rows;
};

struct Results {
  static constexpr int kVersion = 1;

  const Experiment* experiment;
  bool on_gpu;
  std::string device;
  std::string cpu;
  int threads;
  std::optional<Multiplies> ceiling;  ///< In a second.
  std::vector<Result> rows;

  /// The device, the host and the ceiling, as a sentence.
  std::string conditions() const;

  Table table() const;
  std::string to_json() const;
};

/// What an earlier run wrote with --json.
class Baseline {
 public:
  /// Throws a JobError.
  explicit Baseline(const std::string& path);

  const std::string& device() const { return device_; }
  std::optional<Earlier> find(const Case& measured) const;

 private:
  std::string device_;
  std::map<std::pair<std::string, std::string>, Earlier> rates_;  ///< By name and setting.
};

}  // namespace gpucrypt::cli
