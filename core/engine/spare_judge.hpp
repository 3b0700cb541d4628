// The judge of a task whose only library is one that a build may lack.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

/// Runs a plan on the host. The plan has no tables.
class PlanRoutine final : public Routine {
 public:
  PlanRoutine(Plan plan, const Problem& problem) : plan_(std::move(plan)) {
    plan_.program.input_bytes = static_cast<int>(problem.input_bytes());
    plan_.program.output_bytes = static_cast<int>(problem.output_bytes());
  }

  void compute(Group& group, std::size_t first, std::size_t count) override {
    run_on_host(plan_.program, {plan_.constants.data(), group.input(first).data(), group.output(first).data(),
                                &group.statuses[first], count});
  }

 private:
  Plan plan_;
};

/// Lets one of the project's own rows judge the problems that no library fits.
inline Kernel spare_judge(Kernel row) {
  row.routine = [plan = row.plan, tuning = row.defaults](const Problem& problem) {
    return std::make_unique<PlanRoutine>(plan(problem, tuning), problem);
  };
  return row;
}

}  // namespace gpucrypt
