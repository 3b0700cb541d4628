// What the engine knows of a command. Operations see typed values, and never text.
#pragma once

#include <memory>

#include "core/batch/answers.hpp"
#include "core/batch/items.hpp"
#include "core/engine/packer.hpp"
#include "core/engine/secrecy.hpp"

namespace gpucrypt {

/// An item after its kernel has run.
struct Outcome {
  const Problem* problem = nullptr;  ///< Null if the item needed no kernel.
  Status status = Status::ok;        ///< Never `check_failed` or `unwritten`.
  ByteView input;
  ByteSpan output;
  ByteView note;
};

/// One thread's way into and out of an operation. Each call may throw an ItemError.
class Codec {
 public:
  virtual ~Codec() = default;
  /// Sees each strip before its items are packed, for work that they can share. It throws no ItemError.
  virtual void preview(const Items& /*strip*/) {}
  virtual void pack(const Item& item, Packer& packer) = 0;
  /// Between two of `Operation::rounds`: packs the item anew, from the outcome of the round before.
  virtual void repack(const Outcome& /*outcome*/, Packer& /*packer*/) {}
  virtual void finish(const Outcome& outcome, Answers& answers) = 0;
};

/// A command with its keys and options. Shared by all threads.
class Operation {
 public:
  virtual ~Operation() = default;

  /// The columns that `Codec::finish` fills, by their index here.
  virtual std::vector<ResultField> results() const = 0;
  virtual std::vector<Revision> revisions() const { return {}; }

  /// The bytes of the main field, if the key or curve decides them; else zero.
  virtual std::size_t main_width() const { return 0; }

  virtual Secrecy secrecy() const = 0;
  virtual bool has_secret_results() const = 0;

  /// The problems known before any item is read, at least one, a typical one first. Kernel options are
  /// checked against them: the kernel that the user names must fit one; the others take the best that fits.
  virtual std::vector<const Problem*> problems() const = 0;
  virtual std::unique_ptr<Codec> make_codec() const = 0;

  /// How many kernels each item passes through in turn.
  virtual int rounds() const { return 1; }

  /// How many of a job's first items `judge_opening` must see before any result is written; at most
  /// kStripItems. It sees fewer only if the job has no more, and may throw a JobError.
  virtual std::size_t opening_items() const { return 0; }
  virtual void judge_opening(const Answers& /*answers*/) const {}

  /// True if `Codec::finish` must not see an item before all earlier ones are packed, on whatever thread.
  virtual bool looks_back() const { return false; }

  /// Called when a job has all its results. May throw a JobError.
  virtual void conclude() const {}

  /// Public keys and other file contents that decide the results, so that --resume can tell jobs apart.
  virtual std::string identity() const = 0;
  /// Advice to show once when every item has failed; may be empty.
  virtual std::string advice_when_all_fail() const { return {}; }
  /// True if a job with no items must fail.
  virtual bool needs_items() const { return false; }
};

/// An operation whose threads need no state of their own, so that it is its own codec.
class StatelessOperation : public Operation {
 public:
  virtual void pack(const Item& item, Packer& packer) const = 0;
  virtual void repack(const Outcome& /*outcome*/, Packer& /*packer*/) const {}
  virtual void finish(const Outcome& outcome, Answers& answers) const = 0;

  std::unique_ptr<Codec> make_codec() const final { return std::make_unique<Forwarder>(*this); }

 private:
  struct Forwarder final : Codec {
    explicit Forwarder(const StatelessOperation& target) : operation(target) {}
    void pack(const Item& item, Packer& packer) override { operation.pack(item, packer); }
    void repack(const Outcome& outcome, Packer& packer) override { operation.repack(outcome, packer); }
    void finish(const Outcome& outcome, Answers& answers) override { operation.finish(outcome, answers); }

    const StatelessOperation& operation;
  };
};

/// The value that `width_of` gives for all of `parts`, or zero if they differ.
template <class Parts, class WidthOf>
std::size_t common_width(const Parts& parts, WidthOf width_of) {
  const std::size_t first = width_of(*parts.begin());
  return std::ranges::all_of(parts, [&](const auto& part) { return width_of(part) == first; }) ? first : 0;
}

}  // namespace gpucrypt
