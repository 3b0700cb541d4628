// The results of one call, in the memory of the host or of a GPU.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <shared_mutex>

#include "core/batch/answers.hpp"
#include "core/plumbing/support/buffer.hpp"
#include "core/plumbing/support/pages.hpp"
#include "gpucrypt/gpucrypt.h"
#include "kernels/runtime/gpu.hpp"
#include "kernels/runtime/turns.hpp"

namespace gpucrypt {

class ResultTable {
 public:
  /// What one worker has for the table that must wait for its turn.
  class Part {
   public:
    /// Long copies are shared with idle `cores`.
    explicit Part(Permits& cores) : cores_(cores) {}

    std::size_t bytes() const;
    /// True if `complete` will read the answers that were written.
    bool borrows() const;

   private:
    friend class ResultTable;

    struct Pending {
      Column values;             ///< Only if they vary in width, and are not on a GPU.
      bool is_packed = false;    ///< They lie side by side.
      bool is_borrowed = false;  ///< They last only as long as the block's stream.
      Buffer copy;               ///< Of those, if they could not be borrowed for long enough.
      std::size_t bytes = 0;     ///< Of those, also if they stay on a GPU.
      std::size_t start = 0;     ///< Of those in the column, once they are delivered.
      std::size_t absent = 0;
    };

    Permits& cores_;
    std::size_t first_ = 0;
    std::size_t count_ = 0;
    std::size_t delivered_ = 0;  ///< Items that await `complete`.
    std::size_t failed_ = 0;
    std::vector<Pending> columns_;
    std::vector<std::pair<std::size_t, ItemError>> errors_;
  };

  /// `reword` gives the message to keep for each different one that an item has. With `gpu`, the values
  /// that are computed there stay there.
  ResultTable(std::span<const ResultField> fields, std::size_t size,
              std::function<std::string(std::string_view)> reword, std::shared_ptr<Gpu> gpu = {});
  ResultTable(const ResultTable&) = delete;
  ResultTable& operator=(const ResultTable&) = delete;
  ~ResultTable();

  /// Where the values of a column go on the GPU, from item `first` on. Any number of threads may ask.
  std::optional<Column> rows_on_gpu(std::size_t column, std::size_t first, std::size_t room);

  /// Stores the results from item `first` on. Any number of threads may, each with its own part.
  void write(std::size_t first, const Answers& answers, Part& part);
  void copy_borrowed(Part& part);
  /// One thread at a time, in the order of the items. Returns how many the part had.
  std::size_t deliver(Part& part);
  /// Copies values of varying width to the room that `deliver` has made. Any number of threads may, since new
  /// pages are slow to touch.
  void complete(Part& part);

  std::size_t size() const { return size_; }
  /// Of an item's results of one width.
  std::size_t fixed_bytes_on_host() const { return gpu_ ? 0 : row_bytes_; }
  std::size_t columns() const { return columns_.size(); }
  /// Copies them to the host the first time, if they are on a GPU. Throws a GpuError.
  const gpucrypt_values& values(std::size_t column);
  const gpucrypt_values& values_in_place(std::size_t column) const;
  const Byte* statuses() const { return statuses_.data(); }
  std::size_t errors() const { return errors_.size(); }
  /// Needs an error.
  std::size_t first_error() const { return errors_.front().first; }
  /// The errors, and the results that count as failed.
  std::size_t failed() const { return failed_; }
  /// Null for an item that has its result.
  const char* message(std::size_t index) const;

 private:
  struct Stored {
    Stored(const ResultField& described_by, std::size_t size);
    std::int64_t* offsets() const { return reinterpret_cast<std::int64_t*>(offset_pages.data()); }

    ResultField field;
    std::string name;
    Pages data;
    Pages offset_pages;
    Pages states;
    gpucrypt_values described;

    std::shared_ptr<Byte> on_gpu;
    Column rows;  ///< There. Empty until a block has asked for them.
    gpucrypt_values described_on_gpu{};
    std::once_flag is_copied;
  };

  static void write_states(Stored& column, std::size_t first, const Answers& answers,
                           const Answers::Values& values, Part::Pending& pending);
  static void write_fixed(Stored& column, const Part& part, const Answers& answers,
                          const Answers::Values& values);
  static void write_varying(Stored& column, std::size_t first, const Answers& answers,
                            const Answers::Values& values, Part::Pending& pending);
  static void pack(const Stored& column, const Part& part, std::size_t count, const Part::Pending& pending,
                   Byte* to);
  void place_on_gpu(Stored& column, const std::shared_ptr<Byte>& memory, std::size_t start,
                    std::size_t stride, std::size_t room);
  void copy_to_host(Stored& column);

  std::size_t size_;
  std::size_t row_bytes_ = 0;
  std::shared_ptr<Gpu> gpu_;
  std::mutex placing_;
  std::size_t written_ = 0;  ///< No item from here on has been.
  std::deque<Stored> columns_;
  std::shared_mutex moving_;  ///< Held alone while the data of a column may move.
  Pages statuses_;
  std::size_t failed_ = 0;

  // No message quotes a value, so there are few different ones however many items fail.
  std::function<std::string(std::string_view)> reword_;
  std::map<std::string, std::string, std::less<>> messages_;
  std::vector<std::pair<std::size_t, const char*>> errors_;
};

}  // namespace gpucrypt
