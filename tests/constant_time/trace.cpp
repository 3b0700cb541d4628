// Runs kernels on a GPU with very different secrets, for check_on_gpu.py.
//
//     trace_kernels FILTER [PATCH]
//
// Prints a line for each run: the kernel, its number of launches and, given the compiled trace_patch.cu, the
// number of memory accesses and a hash of their addresses.
#include "tests/constant_time/trace.hpp"

#include <cuda_runtime_api.h>
#include <fmt/format.h>
#include <sanitizer.h>

#include "core/engine/devices.hpp"
#include "core/tools/bench/filter.hpp"
#include "core/tools/bench/trial.hpp"
#include "kernels/runtime/cuda/runtime.hpp"
#include "tests/constant_time/padding_trial.hpp"
#include "tests/constant_time/subject.hpp"

namespace gpucrypt::test {
namespace {

void check(SanitizerResult result, const char* action) {
  if (result == SANITIZER_SUCCESS) return;
  fmt::print(stderr, "the Sanitizer API could not {}: error {}\n", action, static_cast<int>(result));
  std::_Exit(2);
}

struct Tracer {
  const char* patch = nullptr;
  void* traces = nullptr;  ///< On the GPU.

  void start() {
    Sanitizer_SubscriberHandle subscriber = nullptr;
    check(sanitizerSubscribe(&subscriber, on_event, this), "start");
    check(sanitizerEnableDomain(1, subscriber, SANITIZER_CB_DOMAIN_RESOURCE), "watch modules");
    check(sanitizerEnableDomain(1, subscriber, SANITIZER_CB_DOMAIN_LAUNCH), "watch launches");
  }

  static void on_event(void* self, Sanitizer_CallbackDomain domain, Sanitizer_CallbackId event,
                       const void* data) {
    const Tracer& tracer = *static_cast<Tracer*>(self);
    if (domain == SANITIZER_CB_DOMAIN_RESOURCE && event == SANITIZER_CBID_RESOURCE_MODULE_LOADED) {
      const auto& loaded = *static_cast<const Sanitizer_ResourceModuleData*>(data);
      check(sanitizerAddPatchesFromFile(tracer.patch, loaded.context), "load the patch");
      for (const auto kind :
           {SANITIZER_INSTRUCTION_GLOBAL_MEMORY_ACCESS, SANITIZER_INSTRUCTION_SHARED_MEMORY_ACCESS,
            SANITIZER_INSTRUCTION_LOCAL_MEMORY_ACCESS}) {
        check(sanitizerPatchInstructions(kind, loaded.module, "on_access"), "choose instructions");
      }
      check(sanitizerPatchModule(loaded.module), "patch a module");
    } else if (domain == SANITIZER_CB_DOMAIN_LAUNCH && event == SANITIZER_CBID_LAUNCH_BEGIN) {
      const auto& launch = *static_cast<const Sanitizer_LaunchData*>(data);
      check(sanitizerSetCallbackData(launch.function, tracer.traces), "pass the traces");
    }
  }
};

void copy(void* to, const void* from, std::size_t bytes) {
  cuda::check(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), "copy");
  cuda::check(cudaDeviceSynchronize(), "copy");
}

void trace(std::string_view label, const Program& program, const Segment& segment, Gpu& gpu,
           const Tracer& tracer) {
  std::vector<ThreadTrace> traces(kTracedThreads);
  copy(tracer.traces, traces.data(), traces.size() * sizeof(ThreadTrace));
  gpu.run(program, segment);
  copy(traces.data(), tracer.traces, traces.size() * sizeof(ThreadTrace));

  ThreadTrace all{};
  for (const ThreadTrace& thread : traces)
    all = {all.hash * 31 + thread.hash, all.accesses + thread.accesses};
  fmt::print("run\t{}\t{}\t{}\t{:016x}\n", label, program.steps.size(), all.accesses, all.hash);
  std::fflush(stdout);
}

/// Random secrets; then the twin's constants with all-zero inputs; then the first again with all ones.
/// All three runs use the same buffers, so equal offsets are equal addresses.
void run_three_ways(const Kernel& kernel, Gpu& gpu, const Tracer& tracer) {
  Subject subject(kernel, kWarpLanes, Course::steady);
  const Gpu::Constants uploaded = gpu.upload(subject.constants, {});
  Byte* const constants = const_cast<Byte*>(uploaded.get());
  SecretBytes outputs(subject.count * subject.program.output_bytes);
  std::vector<Status> statuses(subject.count);
  const Segment segment{constants, subject.inputs.data(), outputs.data(), statuses.data(), subject.count};

  for (int run = 0; run < 3; ++run) {
    for (std::size_t i = 0; run > 0 && i < subject.count; ++i) {
      std::ranges::fill(subject.secret_input(i), run == 1 ? 0 : 0xFF);
    }
    copy(constants, (run == 1 ? subject.twin_constants : subject.constants).data(), subject.constants.size());
    trace(label_of(kernel), subject.program, segment, gpu, tracer);
  }
}

/// The same for a padding, with blocks that are right, all zeros and all ones.
void run_three_ways(PaddingTrial::Task task, std::string_view label, Gpu& gpu, const Tracer& tracer) {
  const Program program{{make_step(PaddingTrial{task})}, 0, PaddingTrial::kInputBytes, sizeof(Quad)};
  SecretBytes inputs(std::size_t{kWarpLanes} * program.input_bytes);
  SecretBytes outputs(std::size_t{kWarpLanes} * program.output_bytes);
  std::vector<Status> statuses(kWarpLanes);
  for (int run = 0; run < 3; ++run) {
    std::ranges::fill(inputs, run == 2 ? 0xFF : 0);
    for (int item = 0; run == 0 && item < kWarpLanes; ++item)
      PaddingTrial{task}.make_right(ByteSpan(inputs).subspan(std::size_t{PaddingTrial::kInputBytes} * item),
                                    item);
    trace(label, program, {nullptr, inputs.data(), outputs.data(), statuses.data(), kWarpLanes}, gpu, tracer);
  }
}

}  // namespace
}  // namespace gpucrypt::test

int main(int argc, char** argv) {
  using namespace gpucrypt;
  if (argc < 2) return 2;
  static test::Tracer tracer;
  if (argc > 2) {
    tracer.patch = argv[2];
    tracer.start();
  }
  const Gpus gpus = open_gpus({});
  cuda::Buffer traces(cuda::Buffer::Memory::device);
  tracer.traces = traces.reserve(test::kTracedThreads * sizeof(test::ThreadTrace));
  using Task = test::PaddingTrial::Task;
  for (const auto& [task, label] : {std::pair(Task::add_oaep, "adding OAEP"),
                                    {Task::remove_oaep, "removing OAEP"},
                                    {Task::check_pkcs1, "checking PKCS#1"},
                                    {Task::reject_pkcs1, "implicit rejection"}}) {
    test::run_three_ways(task, label, *gpus.front(), tracer);
  }
  for (const Kernel* kernel : own_kernels_matching(argv[1])) {
    if (!kernel->is_cpu_only() && test::has_secrets(*kernel))
      test::run_three_ways(*kernel, *gpus.front(), tracer);
  }
}
