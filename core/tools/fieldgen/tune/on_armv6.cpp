// ARMv6 candidates are checked in the simulator and ranked by the cycle model.
#include <fmt/format.h>

#include "core/tools/fieldgen/arm/assembly.hpp"
#include "core/tools/fieldgen/arm/cost.hpp"
#include "core/tools/fieldgen/arm/simulate.hpp"
#include "core/tools/fieldgen/tune/measure.hpp"
#include "core/tools/fieldgen/tune/oracle.hpp"

namespace gpucrypt::fieldgen {

void model_on_armv6(Ranking& ranking, arm::Timing timing) {
  ranking.unit = "model cycles";
  ranking.modelled = true;
  ranking.method =
      fmt::format("One multiplication on a model of ARM11, not a measurement: {}.", arm::cycle_model(timing));
  for (auto& [field, cost] : ranking.trials) {
    const arm::Function mul = arm::compile(field.arithmetic.mul);
    const arm::Function sqr = arm::compile(field.arithmetic.sqr);
    Worksheet sheet(field);
    for (int row = 0; row < Worksheet::kRows; ++row) {
      const LimbView a = sheet.element(row, Worksheet::kA);
      arm::simulate(mul, sheet.element(row, Worksheet::kProduct), {a, sheet.element(row, Worksheet::kB)});
      arm::simulate(sqr, sheet.element(row, Worksheet::kSquare), {a});
    }
    sheet.check();
    cost = arm::cost_of(mul, timing).model_cycles;
  }
}

}  // namespace gpucrypt::fieldgen
