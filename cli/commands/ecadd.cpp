#include "core/points/ecadd.hpp"
#include "cli/curve_options.hpp"

namespace gpucrypt::cli {

Command ecadd_command() {
  return {.name = "ecadd",
          .summary = "Add points of an elliptic curve",
          .details = "Records: x1, y1, x2, y2. Results: x and y, or point, or infinity.",
          .example = "gpucrypt ecadd --curve secp256k1 pairs.jsonl --point-format compressed --encoding hex",
          .options = {curve_option(), point_format_option()},
          .make_operation = [](const Arguments& arguments) {
            return make_ecadd(chosen_curve(arguments), chosen_point_format(arguments));
          }};
}

}  // namespace gpucrypt::cli
