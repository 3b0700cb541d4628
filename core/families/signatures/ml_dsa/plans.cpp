#include "core/families/signatures/ml_dsa/plans.hpp"

#include "core/engine/spare_judge.hpp"
#include "core/families/signatures/ml_dsa/ipp_library.hpp"
#include "core/families/signatures/ml_dsa/problems.hpp"
#include "kernels/ml_dsa/cpu_stages.hpp"
#include "kernels/ml_dsa/on_cpu.hpp"
#include "kernels/ml_dsa/signing_stages.hpp"

namespace gpucrypt {
namespace ml_dsa {
namespace {

SecretBytes constants_of(const MlDsaProblem& problem) {
  const std::optional<PostQuantumKey>& key = problem.form().shared_key;
  if (!key) return {};
  const bool signs = problem.layout().task == Task::sign;
  SecretBytes constants(Stage{problem.layout()}.key_polynomials() * sizeof(Polynomial));
  std::ranges::fill(constants, 0);
  on_cpu::prepare_key(problem.form().set, key->public_key.data(), signs ? key->expanded.data() : nullptr,
                      reinterpret_cast<Polynomial*>(constants.data()));
  if (signs) append(constants, ByteView(key->expanded).subspan(Parameters::kSigningSeedAt, kSeedBytes));
  return constants;
}

template <class Work>
Step by_threads(const Work& work) {
  return make_step(ByThreads<Work>{work});
}

template <class Work>
Step by_warps(const Work& work) {
  const int shared_bytes = Work::kBlockThreads / kWarpLanes * Workspace::bytes_for(work.layout.set);
  return make_step(ByWarps<Work>{work}, {.threads_per_item = kWarpLanes, .shared_bytes = shared_bytes});
}

void add_signing(const SigningSteps& stage, std::vector<Step>& steps) {
  constexpr int kStagedRounds = 10;  // They leave about one item in 500.
  const Parameters& set = stage.layout.set;
  steps.push_back(make_step(StartSigning{stage}));
  for (int round = 0; round < kStagedRounds; ++round) {
    steps.insert(steps.end(), {make_step(DrawMasks{stage}, {.parts = set.columns}), by_warps(Commit{{stage}}),
                               make_step(DrawChallenges{stage}), by_warps(Respond{{stage}})});
  }
  steps.push_back(make_step(FinishSigning{{stage}}, {.shared_bytes = Workspace::bytes_for(set)}));
}

std::vector<Step> gpu_steps(const Stage& stage, bool is_checked) {
  const Layout& layout = stage.layout;
  const Step draw_matrix = make_step(DrawMatrix{stage}, {.threads_per_item = DrawMatrix{stage}.entries()});
  if (layout.task == Task::derive)
    return {by_threads(StartKeys{stage}), draw_matrix, by_warps(DeriveT{stage}),
            by_threads(FinishKeys{stage})};

  std::vector<Step> steps;
  if (layout.has_own_keys) steps = {draw_matrix, by_warps(PrepareVectors{stage})};
  const bool signs = layout.task == Task::sign;
  if (signs) add_signing({stage}, steps);
  if (signs && !is_checked) return steps;
  steps.insert(steps.end(), {by_threads(ReadSignature{stage}), by_warps(RecoverCommitment{stage}),
                             signs ? by_threads(CheckSignature{{stage}}) : by_threads(GiveVerdict{stage})});
  return steps;
}

Step cpu_step(const Stage& stage, bool is_checked) {
  if (stage.layout.task == Task::derive) return by_threads(DeriveOnCpu{stage});
  return stage.layout.task == Task::sign ? by_threads(SignOnCpu{stage, is_checked ? 1 : 0})
                                         : by_threads(VerifyOnCpu{stage});
}

Plan plan_in(Arith arith, const MlDsaProblem& problem) {
  const Stage stage{problem.layout()};
  const bool is_checked = problem.form().is_checked;
  if (arith == Arith::words) return {{{cpu_step(stage, is_checked)}}, constants_of(problem)};
  return {{gpu_steps(stage, is_checked), static_cast<std::size_t>(stage.scratch_bytes())},
          constants_of(problem)};
}

/// What tells the rows of a task apart.
struct RowKind {
  std::string_view label;
  bool shares_key;
  bool is_checked = true;  ///< Of the sample. The row for a key in each item takes both kinds.
};

template <class Sample>
void add_rows(PostQuantumId id, const RowKind& kind, std::vector<Kernel>& rows) {
  for (const Arith arith : {Arith::limbs, Arith::words}) {
    const Kernel row{
        .task = Sample::kTask,
        .algorithm = Algorithm::ntt,
        .arith = arith,
        .sizes = std::string(name_of(id)).append(kind.label),
        .constant_time = !std::is_same_v<Sample, MlDsaVerifyProblem>,
        .beats_library = arith == Arith::words,
        .fits =
            [=](const Problem& problem) {
              const MlDsaProblem::Form& form = static_cast<const Sample&>(problem).form();
              return form.id == id && form.shared_key.has_value() == kind.shares_key &&
                     (!kind.shares_key || form.is_checked == kind.is_checked);
            },
        .plan = [=](const Problem& problem,
                    const Tuning& /*tuning*/) { return plan_in(arith, static_cast<const Sample&>(problem)); },
        .sample =
            [=] {
              MlDsaProblem::Form form{.id = id, .is_checked = kind.is_checked, .is_sample = true};
              if (kind.shares_key) form.shared_key = derive_key(id, std::array<Byte, kSeedBytes>{1});
              return std::make_unique<Sample>(form);
            }};
    rows.push_back(arith == Arith::words ? spare_judge(row) : row);
  }
}

}  // namespace
}  // namespace ml_dsa

void add_ml_dsa_kernels(std::vector<Kernel>& rows) {
  using ml_dsa::add_rows;
  for (const PostQuantumType& type : kPostQuantumTypes) {
    if (!type.signs()) continue;
    add_rows<MlDsaDeriveProblem>(type.id, {"", false}, rows);
    add_rows<MlDsaSignProblem>(type.id, {"", true}, rows);
    add_rows<MlDsaSignProblem>(type.id, {" no-check", true, false}, rows);
    add_rows<MlDsaSignProblem>(type.id, {" key-each", false}, rows);
    add_rows<MlDsaVerifyProblem>(type.id, {"", true}, rows);
    add_rows<MlDsaVerifyProblem>(type.id, {" key-each", false}, rows);
  }
  add_ipp_ml_dsa_rows(rows);
}

}  // namespace gpucrypt
