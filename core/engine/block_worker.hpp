// Takes a block of records to its lines of results. Each thread has its own, and reuses its memory.
#pragma once

#include <optional>
#include <unordered_map>

#include "core/engine/executor.hpp"
#include "core/engine/operation.hpp"

namespace gpucrypt {

struct RecordOptions {
  std::optional<Encoding> encoding;
  ResultFormat format;
  bool fail_fast = false;
};

class BlockWorker final : private Packer {
 public:
  BlockWorker(const Operation& operation, const RecordOptions& options, Engine& engine);

  /// Parses and checks each record, and adds its item to the group of its problem.
  void pack(Block& block);

  void compute(Gpu* gpu) { executor_.run(groups_, gpu); }

  /// Formats the results in input order. Returns how many: with `fail_fast`, up to the first failure.
  std::size_t finish();

  const ResultWriter& results() const { return writer_; }

  /// Set if a record ended the job. The results are those of the records before it.
  std::exception_ptr job_error() const { return job_error_; }

 private:
  static constexpr int kNone = -1;

  /// Where one record's parts went.
  struct Entry {
    Origin origin;
    int error = kNone;
    int group = kNone;
    std::size_t item = 0;
    std::size_t note_start = 0;
    std::size_t note_size = 0;
  };

  ByteSpan add_item(const Problem& problem) override;
  void add_note(ByteView bytes) override;
  void count_as_computed(const Problem& problem) override { executor_.count_for_library(problem); }

  void reset();
  Outcome outcome_of(const Entry& entry);
  void write_result(const Entry& entry);

  bool fail_fast_;
  RecordParser parser_;
  std::unique_ptr<Codec> codec_;
  Executor executor_;
  ResultWriter writer_;

  std::vector<Entry> entries_;
  std::vector<ItemError> errors_;
  std::exception_ptr job_error_;
  SecretBytes notes_;

  // Groups are dealt afresh for each block, in order of appearance, so memory follows the block and not
  // the number of keys that the job has seen.
  std::vector<Group> groups_;
  std::unordered_map<const Problem*, int> group_of_;
  int last_group_ = kNone;
};

}  // namespace gpucrypt
