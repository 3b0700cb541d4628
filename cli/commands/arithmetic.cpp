// modexp and bigint.
#include <fmt/core.h>

#include "cli/batch.hpp"
#include "core/files/text_source.hpp"
#include "core/integers/arithmetic.hpp"
#include "core/support/limits.hpp"
#include "core/text/characters.hpp"
#include "core/text/integer_text.hpp"

namespace gpucrypt::cli {
namespace {

Option integer_option(std::string_view name, std::string_view help) {
  return {.name = name, .kind = Kind::value_or_file, .help = help, .placeholder = "N|@FILE"};
}

Option modulus_option() { return integer_option("modulus", "The modulus for records without one"); }

std::optional<Integer> read_integer(const Arguments& arguments, std::string_view name, int max_bits) {
  if (!arguments.has(name)) return std::nullopt;
  const std::string value = arguments.text(name);
  const SecretBytes file = value.starts_with('@')
                               ? read_small_file(value.substr(1), kMebibyte, "a file of one integer")
                               : SecretBytes();
  SecretVector<Limb> limbs;
  try {
    parse_integer(trim(value.starts_with('@') ? as_text(file) : value), max_bits, fmt::format("--{}", name),
                  limbs);
  } catch (const ItemError& error) {
    throw JobError(error.what());
  }
  return from_limbs(limbs);
}

std::optional<Integer> read_modulus(const Arguments& arguments, int max_bits) {
  std::optional<Integer> modulus = read_integer(arguments, "modulus", max_bits);
  if (modulus == 0) throw JobError("--modulus: must not be 0");
  return modulus;
}

std::unique_ptr<Operation> read_bigint(const Arguments& arguments) {
  const std::string name = arguments.text("operation");
  const auto op = static_cast<BigintOp>(std::ranges::find(kBigintOpNames, name) - kBigintOpNames.begin());
  if (arguments.has("modulus") && !BigintLayout{op}.has_modulus()) {
    throw JobError(
        fmt::format("--modulus goes with modadd, modsub, modmul, modinv and montmul, not with {}", name));
  }
  const std::optional<Integer> modulus = read_modulus(arguments, kMaxBigintBits);
  if (op == BigintOp::montmul && modulus && *modulus % 2 == 0)
    throw JobError("--modulus: must be odd for montmul");
  return make_bigint(op, modulus);
}

}  // namespace

Command modexp_command() {
  return {
      .name = "modexp",
      .summary = "Raise integers to powers modulo others",
      .details =
          "Records: base (or a bare value), exponent, modulus. Results: result.\n"
          "A modulus given once, with --modulus, is much faster on a GPU than the same one in each record.\n"
          "Other users can see a command line, so give a secret as @FILE.",
      .example = "seq 2 100 | gpucrypt modexp --exponent 65537 --modulus 1000003 --decimal --raw",
      .options = {integer_option("base", "The base for records without one"),
                  integer_option("exponent", "The exponent for records without one"), modulus_option()},
      .make_operation = [](const Arguments& arguments) {
        return make_modexp({read_integer(arguments, "base", kMaxModexpBits),
                            read_integer(arguments, "exponent", kMaxModexpBits),
                            read_modulus(arguments, kMaxModexpBits)});
      }};
}

Command bigint_command() {
  return {
      .name = "bigint",
      .summary = "Add, multiply, divide and invert long integers",
      .details =
          "Records: a (or a bare value), b, modulus. Results: result, and for divmod also remainder.\n"
          "montmul is a*b/R, where R is 2^32 for each 32 bits of the modulus. Nothing here is constant-time.",
      .example = "seq 1 10 | gpucrypt bigint modinv --modulus 11 --decimal --raw",
      .options = {{.name = "operation",
                   .kind = Kind::value,
                   .help = "What to compute",
                   .choices = {kBigintOpNames.begin(), kBigintOpNames.end()},
                   .positional = true,
                   .required = true},
                  modulus_option()},
      .make_operation = read_bigint};
}

}  // namespace gpucrypt::cli
