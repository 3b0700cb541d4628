// The dpf study's cases: the product's RSA kernels, by batch size and by the registers of a thread.
#include <fmt/format.h>

#include <algorithm>

#include "core/tools/bench/study/study.hpp"
#include "kernels/power/dpf_power.hpp"
#include "kernels/study/registers.hpp"

namespace gpucrypt {
namespace {

/// `one` with its stage `Own` compiled for so many registers.
template <class Own, int Registers>
Case with_registers(Case one) {
  one.setting = fmt::format("{} registers", std::min(Registers, 255));
  one.kernel.plan = [make = one.kernel.plan](const Problem& problem, const Tuning& tuning) {
    Plan plan = make(problem, tuning);
    Step& step = *std::ranges::find(plan.program.steps, host_entry<Own>(), &Step::on_host);
    step.on_gpu = gpu_entry<WithRegisters<Own, Registers>>();
    return plan;
  };
  return one;
}

/// The rivals of `dpf` index their tables by the exponent, as it does.
Case rsa_case(int key_bits, std::string_view arith) {
  const std::string name = fmt::format("RSA-{} {}", key_bits, arith);
  return {.kernel = *own_kernels_matching(name + " rsa-private variable-time").front(), .name = name};
}

void add_batches(Case one, std::span<const std::size_t> batches, std::vector<Case>& cases) {
  for (const std::size_t batch : batches) {
    one.batch = batch;
    one.setting = batch != 0 ? fmt::format("batch {}", batch) : "full batch";
    cases.push_back(one);
  }
}

template <int KeyBits, int LaneCount>
void add_dpf(double published, std::span<const std::size_t> batches, std::vector<Case>& cases) {
  using Own = DpfPower<KeyBits / 2, LaneCount>;
  Case usual = rsa_case(KeyBits, "dpf");
  usual.name += fmt::format(" on {} lanes", LaneCount);
  usual.tuning.lanes = LaneCount;
  usual.published = published;
  add_batches(usual, batches, cases);
  cases.insert(cases.end(), {with_registers<Own, 64>(usual), with_registers<Own, 128>(usual),
                             with_registers<Own, 256>(usual)});
}

template <int KeyBits>
void add_key_size(double published, std::span<const std::size_t> batches, std::vector<Case>& cases) {
  add_dpf<KeyBits, 4>(published, batches, cases);
  add_dpf<KeyBits, 8>(published, batches, cases);
  for (const std::string_view rival : {"cios", "tensor"})
    add_batches(rsa_case(KeyBits, rival), batches, cases);
}

}  // namespace

std::vector<Case> dpf_cases(std::span<const std::size_t> batches) {
  std::vector<Case> cases;
  add_key_size<2048>(42'211, batches, cases);
  add_key_size<3072>(12'151, batches, cases);
  add_key_size<4096>(5'790, batches, cases);
  return cases;
}

}  // namespace gpucrypt
