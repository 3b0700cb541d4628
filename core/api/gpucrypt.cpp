// The host library: sorts the caller's numbers into problems, and runs them as a job's records would be.
#include <fmt/core.h>

#include "core/catalog/catalog.hpp"
#include "core/engine/executor.hpp"
#include "core/engine/scheduler.hpp"
#include "core/integers/bigint_problem.hpp"
#include "core/integers/modexp_problem.hpp"
#include "core/support/error.hpp"
#include "core/support/parallel.hpp"
#include "gpucrypt/gpucrypt.hpp"
#include "kernels/runtime/clock.hpp"

namespace gpucrypt {
namespace {

std::size_t count_of(LimbView limbs, std::size_t width, std::string_view name) {
  if (width != 0 && limbs.size() % width == 0) return limbs.size() / width;
  throw Error(fmt::format("{}: {} limbs are not a whole number of widths of {}", name, limbs.size(), width));
}

/// An argument whose size and lengths have been checked.
class Operand {
 public:
  Operand(const Numbers& numbers, std::string_view name, const Results& results, int max_bits)
      : numbers_(numbers), count_(count_of(numbers.limbs, numbers.width, name)) {
    const std::size_t wanted = count_of(results.limbs, results.width, "results");
    if (count_ != 1 && count_ != wanted) {
      throw Error(fmt::format("{}: {} numbers for {} results; give one for each, or one in all", name, count_,
                              wanted));
    }
    const std::less<> before;
    if (before(numbers.limbs.data(), results.limbs.data() + results.limbs.size()) &&
        before(results.limbs.data(), numbers.limbs.data() + numbers.limbs.size())) {
      throw Error(fmt::format("{}: overlaps the results", name));
    }
    for (std::size_t item = 0; item < count_; ++item) longest_ = std::max(longest_, at(item).size());
    if (longest_ > static_cast<std::size_t>(max_bits / kLimbBits)) {
      throw Error(fmt::format("{}: longer than the limit of {} bits", name, max_bits));
    }
  }

  /// In limbs.
  std::size_t longest() const { return longest_; }

  /// Without leading zero limbs.
  LimbView at(std::size_t item) const {
    LimbView number = numbers_.limbs.subspan(count_ == 1 ? 0 : item * numbers_.width, numbers_.width);
    while (!number.empty() && number.back() == 0) number = number.first(number.size() - 1);
    return number;
  }

  std::optional<Integer> shared() const {
    return count_ == 1 ? std::optional(from_limbs(at(0))) : std::nullopt;
  }
  std::optional<LimbView> own(std::size_t item) const {
    return count_ == 1 ? std::nullopt : std::optional(at(item));
  }

 private:
  Numbers numbers_;
  std::size_t count_;
  std::size_t longest_ = 0;
};

Operand checked_modulus(const Numbers& numbers, const Results& results, int max_bits) {
  const Operand modulus(numbers, "modulus", results, max_bits);
  if (modulus.shared() == 0) throw Error("modulus: must not be 0");
  if (modulus.longest() > results.width) throw Error("results: narrower than the modulus");
  return modulus;
}

using AddItem = std::function<void(std::size_t item, Packer&)>;

/// Consecutive items of a call, in groups.
class Slice final : public Packer {
 public:
  Slice(std::size_t first, std::size_t end, const AddItem& add) : first_(first) {
    for (std::size_t item = first; item < end; ++item) naming(item, [&] { add(item, *this); });
  }

  std::span<Group> groups() { return groups_; }

  void write(const Results& results) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const auto [group, index] = places_[i];
      naming(first_ + i, [status = groups_[group].statuses[index]] { require_inverse(status); });
      const LimbView output = as_limbs(groups_[group].output(index));
      const std::span<Limb> result = results.limbs.subspan((first_ + i) * results.width, results.width);
      const auto rest = std::copy_n(output.begin(), std::min(output.size(), result.size()), result.begin());
      std::fill(rest, result.end(), 0);
    }
  }

 private:
  ByteSpan add_item(const Problem& problem) override {
    const std::size_t group = std::ranges::find(groups_, &problem, &Group::problem) - groups_.begin();
    if (group == groups_.size()) groups_.push_back({.problem = &problem});
    places_.emplace_back(group, groups_[group].size());
    return groups_[group].add();
  }

  // The sorters call neither of these.
  void add_note(ByteView /*bytes*/) override {}
  void count_as_computed(const Problem& /*problem*/) override {}

  template <class Action>
  static void naming(std::size_t item, Action action) {
    try {
      action();
    } catch (const ItemError& error) {
      throw Error(fmt::format("item {}: {}", item, error.what()));
    }
  }

  std::size_t first_;
  std::vector<Group> groups_;
  std::vector<std::pair<std::size_t, std::size_t>> places_;  ///< Each item's group, and its index there.
};

/// The scheduler measures work in bytes of input; here each item counts as one.
void run_items(const Results& results, const Options& options, const Problem& typical, Secrecy secrecy,
               const AddItem& add) {
  const std::size_t count = results.limbs.size() / results.width;
  const int threads = options.threads > 0 ? options.threads : cpu_threads();
  Scheduler scheduler(
      {.device = parse_device(options.device), .threads = threads},
      {.input_bytes = count, .item_bytes = typical.input_bytes() + typical.output_bytes(), .cpu_granule = 1});
  Engine engine(Selector(registry(), {.variable_time = options.variable_time}, secrecy));
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min<std::size_t>(threads, count), threads, [&](std::size_t /*worker*/) {
    Executor executor(engine);
    while (true) {
      const Scheduler::Assignment assignment = scheduler.next();
      const std::size_t first = next.fetch_add(assignment.max_records);
      if (first >= count) return;
      const std::size_t size = std::min(assignment.max_records, count - first);
      const double started = now();
      Slice slice(first, first + size, add);
      const double packed = now();
      executor.run(slice.groups(), assignment.gpu);
      const double kernel_seconds = now() - packed;
      slice.write(results);
      if (assignment.gpu == nullptr) scheduler.observe({size, size, now() - started, kernel_seconds, false});
    }
  });
}

/// `run_items`, with the engine's errors as the one type that callers know.
void run(const Results& results, const Options& options, const Problem& typical, Secrecy secrecy,
         const AddItem& add) {
  try {
    run_items(results, options, typical, secrecy, add);
  } catch (const std::runtime_error& error) {
    throw Error(error.what());
  }
}

void run_bigint(BigintOp op, const Results& results, const Numbers& a, const Numbers& b,
                const Numbers& modulus, const Options& options) {
  const Operand first(a, "a", results, kMaxBigintBits);
  const Operand second(b, "b", results, kMaxBigintBits);
  const Operand moduli = checked_modulus(modulus, results, kMaxBigintBits);
  if (results.limbs.empty()) return;
  const BigintSorter sorter(op);
  run(results, options, sorter.likely_problem(moduli.at(0)), Secrecy::none,
      [&](std::size_t item, Packer& packer) {
        sorter.add(first.at(item), second.at(item), moduli.at(item), packer);
      });
}

}  // namespace

inline namespace v1 {

void modexp(Results results, Numbers base, Numbers exponent, Numbers modulus, const Options& options) {
  const Operand bases(base, "base", results, kMaxModexpBits);
  const Operand exponents(exponent, "exponent", results, kMaxModexpBits);
  const Operand moduli = checked_modulus(modulus, results, kMaxModexpBits);
  const ModexpSorter sorter({bases.shared(), exponents.shared(), moduli.shared()});
  run(results, options, *sorter.likely_problems().front(), Secrecy::operands,
      [&](std::size_t item, Packer& packer) {
        sorter.add({bases.own(item), exponents.own(item), moduli.own(item)}, packer);
      });
}

void modadd(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  run_bigint(BigintOp::modadd, results, a, b, modulus, options);
}

void modsub(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  run_bigint(BigintOp::modsub, results, a, b, modulus, options);
}

void modmul(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  run_bigint(BigintOp::modmul, results, a, b, modulus, options);
}

void modinv(Results results, Numbers a, Numbers modulus, const Options& options) {
  const Limb zero = 0;
  run_bigint(BigintOp::modinv, results, a, {{&zero, 1}, 1}, modulus, options);
}

}  // namespace v1
}  // namespace gpucrypt
