// CUDA candidates are compiled by NVRTC and timed with the GPU full of threads.
#include <fmt/format.h>

#include "core/tools/fieldgen/emit.hpp"
#include "core/tools/fieldgen/tune/measure.hpp"
#include "core/tools/fieldgen/tune/oracle.hpp"
#include "kernels/runtime/jit/driver.hpp"
#include "kernels/runtime/jit/nvrtc.hpp"

namespace gpucrypt::fieldgen {
namespace {

/// Several waves of blocks, whatever a candidate's registers allow at once.
constexpr int kBlocksPerMultiprocessor = 60;
constexpr int kRoundsPerThread = 512;
constexpr int kRepeats = 5;

/// Both kernels take a Worksheet. `chain` only reads its operands, and its results only keep it from being
/// optimised away.
constexpr std::string_view kKernels = R"(
struct Element { uint32_t limbs[FE_LIMBS]; };
struct Row { Element a, b, product, square; };

extern "C" __global__ void fill_in(Row *rows, int count) {
  const int index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index >= count) return;
  Row &row = rows[index];
  fe_mul(row.product.limbs, row.a.limbs, row.b.limbs);
  fe_sqr(row.square.limbs, row.a.limbs);
}

extern "C" __global__ void chain(Row *rows, int rounds) {
  Row &row = rows[threadIdx.x];
  Element a = row.a, b = row.b;
#pragma unroll 1
  for (int round = 0; round < rounds; ++round) {
    fe_mul(a.limbs, a.limbs, b.limbs);
    fe_mul(b.limbs, b.limbs, a.limbs);
  }
  row.product = b;
}
)";

static_assert(Worksheet::kRows >= jit::Driver::kBlockThreads);

}  // namespace

std::string gpu_trial_source(const Field& field) { return emit(field, Target::cuda, "fe") += kKernels; }

void measure_on_gpu(Ranking& ranking) {
  const jit::Driver gpu;
  const jit::Nvrtc nvrtc;
  const int architecture = gpu.architecture();
  const std::vector<std::string> cubins = compile_all(ranking.trials, [&](const Field& field) {
    return nvrtc.compile(gpu_trial_source(field), architecture);
  });

  const int blocks = kBlocksPerMultiprocessor * gpu.multiprocessors();
  const double multiplications = 2.0 * kRoundsPerThread * blocks * jit::Driver::kBlockThreads;
  for (std::size_t i = 0; i < cubins.size(); ++i) {
    Worksheet sheet(ranking.trials[i].field);
    gpu.run(cubins[i], {"fill_in", divide_up(Worksheet::kRows, jit::Driver::kBlockThreads), Worksheet::kRows},
            sheet.words());
    sheet.check();
    const double seconds = gpu.run(cubins[i], {"chain", blocks, kRoundsPerThread, kRepeats}, sheet.words());
    ranking.trials[i].cost = 1e12 * seconds / multiplications;
  }
  ranking.unit = "ps";
  ranking.method = fmt::format("Time for each multiplication on all of {}, the best of {} launches.",
                               gpu.name(), kRepeats);
}

}  // namespace gpucrypt::fieldgen
