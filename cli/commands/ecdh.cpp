#include "core/points/ecdh.hpp"
#include "cli/curve_options.hpp"
#include "cli/key_options.hpp"

namespace gpucrypt::cli {
namespace {

std::unique_ptr<Operation> make_operation(const Arguments& arguments) {
  if (!arguments.has("key")) {
    if (arguments.has("curve")) return make_ecdh(chosen_curve(arguments));
    throw JobError("ecdh needs --key FILE, or --curve for records that have their own \"private\"");
  }
  KeyRing keys = load_keys(arguments);
  if (arguments.has("curve")) {
    const std::string curve = chosen_curve(arguments).name;
    for (const Key& key : keys.keys()) {
      if (key.type() != curve) key.refuse("a key on " + curve + ", as --curve says");
    }
  }
  return make_ecdh(std::move(keys));
}

}  // namespace

Command ecdh_command() {
  return {.name = "ecdh",
          .summary = "Derive shared secrets by elliptic-curve Diffie-Hellman",
          .details =
              "Records: peer (or a bare value); with --curve in place of --key, also private.\n"
              "Results: secret, the bare x coordinate. Pass it through a key derivation function.",
          .example = "gpucrypt ecdh --key x25519.pem peers.jsonl -o secrets.jsonl",
          .options = joined({key_options(), {curve_option()}}),
          .make_operation = make_operation};
}

}  // namespace gpucrypt::cli
