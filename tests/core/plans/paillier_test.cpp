// What the commands cannot show of Paillier's kernels: that a fault in a power is caught.
#include "core/families/paillier/problems.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/trial.hpp"
#include "kernels/power/shared_power.hpp"
#include "tests/support/gpu.hpp"

namespace gpucrypt::test {

TEST_CASE("a decryption with a faulty power is recomputed") {
  const int prime = GENERATE(0, 1);
  const PaillierDecryptProblem problem(sample_paillier_key(1024));
  const Reference reference(problem, 3, 1, false, 1);
  Kernel faulty = *own_kernels_matching("paillier-decrypt tensor").front();
  faulty.plan = [prime, sound = faulty.plan](const Problem& task, const Tuning& tuning) {
    Plan plan = sound(task, tuning);
    reinterpret_cast<PowerConstants*>(plan.constants.data())[prime].exponent.limbs[3] ^= 1;
    return plan;
  };
  for (Gpu* gpu : test_devices()) {
    CAPTURE(prime, gpu);
    Group group = reference.items;
    std::ranges::fill(group.statuses, Status::unwritten);
    CHECK(Trial(faulty, problem, {}, gpu).compute(group) == group.size());
    CHECK(count_differences(group, reference.items) == 0);
  }
}

}  // namespace gpucrypt::test
