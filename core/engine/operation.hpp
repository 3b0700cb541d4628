// What the pipeline knows of a command.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/engine/problem.hpp"
#include "core/engine/secrecy.hpp"
#include "core/formats/record.hpp"
#include "core/formats/result_writer.hpp"

namespace gpucrypt {

/// Takes what one record leaves for the kernel and for `Codec::finish`.
class Packer {
 public:
  /// Adds the record's one item and returns its input, zeroed. `problem` must last as long as the job.
  /// A record whose answer needs no kernel adds none.
  virtual ByteSpan add_item(const Problem& problem) = 0;

  /// Appends to `Outcome::note`.
  virtual void add_note(ByteView bytes) = 0;

  /// The record was too large for an item of `problem`, and the codec has done its work on the CPU.
  virtual void count_as_computed(const Problem& problem) = 0;

 protected:
  ~Packer() = default;
};

/// A record after its kernel has run.
struct Outcome {
  const Problem* problem = nullptr;  ///< Null if the record added no item.
  Status status = Status::ok;        ///< Never `check_failed` or `unwritten`.
  ByteView input;
  ByteSpan output;
  ByteView note;
};

/// One thread's way into and out of an operation. Either call may throw an ItemError.
class Codec {
 public:
  virtual ~Codec() = default;
  virtual void pack(Record& record, Packer& packer) = 0;
  virtual void finish(const Outcome& outcome, ResultWriter& result) = 0;
};

/// A command with its keys and options. Shared by all threads.
class Operation {
 public:
  virtual ~Operation() = default;

  virtual Schema schema() const = 0;
  virtual Secrecy secrecy() const = 0;
  virtual bool has_secret_results() const = 0;

  /// The problems known before any record is read, at least one, a typical one first. Kernel options are
  /// checked against them: the kernel that the user names must fit one; the others take the best that fits.
  virtual std::vector<const Problem*> problems() const = 0;

  virtual std::unique_ptr<Codec> make_codec() const = 0;

  /// Public keys and other file contents that decide the results, so that --resume can tell jobs apart.
  virtual std::string identity() const = 0;

  /// Advice to show once when every record has failed; may be empty.
  virtual std::string advice_when_all_fail() const { return {}; }

  /// True if a job with no records must fail.
  virtual bool needs_records() const { return false; }
};

/// An operation whose threads need no state of their own, so that it is its own codec.
class StatelessOperation : public Operation {
 public:
  virtual void pack(Record& record, Packer& packer) const = 0;
  virtual void finish(const Outcome& outcome, ResultWriter& result) const = 0;

  std::unique_ptr<Codec> make_codec() const final { return std::make_unique<Forwarder>(*this); }

 private:
  struct Forwarder final : Codec {
    explicit Forwarder(const StatelessOperation& target) : operation(target) {}
    void pack(Record& record, Packer& packer) override { operation.pack(record, packer); }
    void finish(const Outcome& outcome, ResultWriter& result) override { operation.finish(outcome, result); }

    const StatelessOperation& operation;
  };
};

}  // namespace gpucrypt
