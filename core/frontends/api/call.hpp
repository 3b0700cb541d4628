// One call of a batch command by the library's caller: its arguments, and its run on the warm engine.
#pragma once

#include <set>

#include "core/engine/engine.hpp"
#include "core/frontends/api/column_feed.hpp"
#include "core/frontends/api/functions.hpp"

namespace gpucrypt {

/// Its functions are those of gpucrypt.h, and throw a JobError or a GpuError.
class Call {
 public:
  struct Done {
    std::unique_ptr<ResultTable> table;
    Report report;
  };

  explicit Call(std::string_view name);

  const Function& function() const { return function_; }

  void set_text(std::string_view name, std::string_view value);
  void set_bytes(std::string_view name, ByteView value);
  void set_keys(std::string_view name, std::shared_ptr<const KeyRing> keys);
  void add_chunk(std::string_view name, const gpucrypt_chunk& chunk, std::optional<int> gpu = {});

  /// With `visit`, there are `size` items, and their values go there and not to the table.
  Done run(const BlockVisitor& visit = {}, std::size_t size = 0);

  void cancel() { stop_.request_stop(); }
  std::size_t progress() const { return done_; }

 private:
  /// Returns the keyword, once it is known to be new.
  std::string take_name(std::string_view name);
  void set_value(const std::string& keyword, ByteView value, bool negative = false);
  void describe(const Option& option, std::string_view value);
  std::size_t count_items() const;
  void refuse_exclusive_fields() const;
  void refuse_idle_fields() const;
  void refuse_reused_randomness(std::size_t size) const;
  std::shared_ptr<Prepared> prepare() const;
  /// The GPU that has some of the columns, which `schedule` is then for; else null.
  std::shared_ptr<Gpu> gpu_of_columns(ScheduleOptions& schedule);
  std::unique_ptr<ResultTable> make_table(std::span<const ResultField> fields, std::size_t size,
                                          const std::shared_ptr<Gpu>& gpu) const;

  const Function& function_;
  std::set<std::string> named_;
  Arguments arguments_;
  std::vector<const KeyRing*> keys_;
  std::vector<BorrowedColumn> columns_;
  bool has_field_value_ = false;

  std::string description_;  ///< Tells this operation from others, but for its secrets.
  bool may_be_kept_ = true;  ///< Not with a secret of the call's own, or a file that may change.

  std::stop_source stop_;
  std::atomic<std::size_t> done_ = 0;
};

}  // namespace gpucrypt
