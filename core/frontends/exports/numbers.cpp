// The functions of gpucrypt.hpp, which take numbers as limbs: calls of modexp and bigint.
#include <fmt/format.h>

#include "core/frontends/api/call.hpp"
#include "core/frontends/api/fork_gate.hpp"
#include "core/frontends/api/stack_room.hpp"
#include "core/frontends/api/warm_state.hpp"
#include "gpucrypt/gpucrypt.hpp"

namespace gpucrypt {
namespace {

std::size_t count_of(LimbView limbs, std::size_t width, std::string_view name) {
  if (width != 0 && limbs.size() % width == 0) return limbs.size() / width;
  throw Error(fmt::format("{}: {} limbs are not a whole number of widths of {}", name, limbs.size(), width));
}

struct Operand {
  const char* name;
  Numbers numbers;

  std::size_t count() const { return count_of(numbers.limbs, numbers.width, name); }

  /// In limbs, without leading zeros.
  std::size_t longest() const {
    std::size_t most = 0;
    for (std::size_t start = 0; start < numbers.limbs.size(); start += numbers.width) {
      most = std::max(most, without_leading_zeros(numbers.limbs.subspan(start, numbers.width)).size());
    }
    return most;
  }

  void check(const Results& results, int max_bits) const {
    const std::size_t given = count();
    const std::size_t wanted = count_of(results.limbs, results.width, "results");
    if (given != 1 && given != wanted) {
      throw Error(fmt::format("{}: {} numbers for {} results; give one for each, or one in all", name, given,
                              wanted));
    }
    const std::less<> before;
    if (before(numbers.limbs.data(), results.limbs.data() + results.limbs.size()) &&
        before(results.limbs.data(), numbers.limbs.data() + numbers.limbs.size())) {
      throw Error(fmt::format("{}: overlaps the results", name));
    }
    if (numbers.width * kLimbBits > static_cast<std::size_t>(max_bits) &&
        longest() * kLimbBits > static_cast<std::size_t>(max_bits)) {
      throw Error(too_long(name, max_bits).what());
    }
  }

  void give_to(Call& call) const {
    const std::size_t bytes = numbers.width * sizeof(Limb);
    if (count() != 1) {
      return call.add_chunk(name, {.count = count(),
                                   .order = GPUCRYPT_LITTLE_ENDIAN,
                                   .data = numbers.limbs.data(),
                                   .width = bytes,
                                   .stride = static_cast<std::ptrdiff_t>(bytes)});
    }
    SecretBytes octets(bytes);
    copy_reversed(bytes_of(numbers.limbs), octets.data());
    call.set_bytes(name, octets);
  }
};

void store(const Results& results, std::size_t first, const Answers& answers) {
  for (std::size_t i = 0; i < answers.size; ++i) {
    const std::span<Limb> result = results.limbs.subspan((first + i) * results.width, results.width);
    std::ranges::fill(result, 0);
    if (answers.error(i) == nullptr)
      copy_reversed(answers.columns.front()[i], reinterpret_cast<Byte*>(result.data()));
  }
}

/// The last operand is the modulus.
void call_on_limbs(std::string_view function, const Results& results, std::initializer_list<Operand> operands,
                   const Options& options) {
  Call call(function);
  for (const Operand& operand : operands)
    operand.check(results, call.function().field(operand.name)->max_bits);
  const Operand& modulus = *std::prev(operands.end());
  const std::size_t longest = modulus.longest();
  if (modulus.count() == 1 && longest == 0) throw Error("modulus: must not be 0");
  if (longest > results.width) throw Error("results: narrower than the modulus");

  for (const Operand& operand : operands) operand.give_to(call);
  call.set_text("device", options.device);
  if (options.threads > 0) call.set_text("threads", std::to_string(std::min(options.threads, kMostThreads)));
  if (options.variable_time) call.set_text("variable_time", "true");
  call.set_text("fail_fast", "true");
  call.run([&](std::size_t first, const Answers& answers) { store(results, first, answers); },
           results.limbs.size() / results.width);
}

void compute(std::string_view function, const Results& results, std::initializer_list<Operand> operands,
             const Options& options) {
  const ForkGate gate;
  try {
    ForkGate::require_clean_fork();
    set_up_library();
    with_stack_room([&] { call_on_limbs(function, results, operands, options); });
  } catch (const StoppedByItem& stop) {
    throw Error(fmt::format("item {}: {}", stop.index, stop.what()));
  } catch (const std::runtime_error& error) {
    throw Error(error.what());
  }
}

}  // namespace

inline namespace v1 {

void modexp(Results results, Numbers base, Numbers exponent, Numbers modulus, const Options& options) {
  compute("modexp", results, {{"base", base}, {"exponent", exponent}, {"modulus", modulus}}, options);
}

void modadd(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  compute("bigint_modadd", results, {{"a", a}, {"b", b}, {"modulus", modulus}}, options);
}

void modsub(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  compute("bigint_modsub", results, {{"a", a}, {"b", b}, {"modulus", modulus}}, options);
}

void modmul(Results results, Numbers a, Numbers b, Numbers modulus, const Options& options) {
  compute("bigint_modmul", results, {{"a", a}, {"b", b}, {"modulus", modulus}}, options);
}

void modinv(Results results, Numbers a, Numbers modulus, const Options& options) {
  compute("bigint_modinv", results, {{"a", a}, {"modulus", modulus}}, options);
}

}  // namespace v1
}  // namespace gpucrypt
