#include "core/families/hpke/plans.hpp"

#include "core/engine/constants.hpp"
#include "core/families/hpke/library.hpp"
#include "kernels/cipher/aes_gcm.hpp"
#include "kernels/cipher/chacha20_poly1305.hpp"

namespace gpucrypt::hpke {
namespace {

Plan plan_cipher(const Problem& any, const Tuning& /*tuning*/) {
  const auto& problem = static_cast<const CipherProblem&>(any);
  Plan plan;
  emplace_constants<Schedule>(plan.constants) = problem.suite().schedule();
  plan.program.steps = {problem.suite().aead.is_aes
                            ? make_step(Crypt<AesGcm>{problem.direction()})
                            : make_step(Crypt<ChaCha20Poly1305>{problem.direction()})};
  return plan;
}

/// It serves every suite with the cipher of `sample`.
Kernel cipher_row(std::string_view task, AeadDirection direction, const Suite& sample) {
  return {.task = task,
          .algorithm = Algorithm::hkdf,
          .arith = Arith::limbs,
          .sizes = std::string(sample.aead.name),
          .fits =
              [id = sample.aead.id](const Problem& problem) {
                return static_cast<const CipherProblem&>(problem).suite().aead.id == id;
              },
          .plan = plan_cipher,
          .sample = [=] { return std::make_unique<CipherProblem>(sample, direction, 128); }};
}

}  // namespace

void add_kernels(std::vector<Kernel>& rows) {
  // Between them, the samples have each hash and each kind of KEM.
  constexpr Suite kSamples[] = {
      {kKems[0], kKdfs[0], kAeads[0]}, {kKems[2], kKdfs[2], kAeads[1]}, {kKems[5], kKdfs[1], kAeads[2]}};
  for (const auto& [task, direction] : {std::pair(CipherProblem::kSealTask, AeadDirection::seal),
                                        std::pair(CipherProblem::kOpenTask, AeadDirection::open)}) {
    for (const Suite& sample : kSamples) rows.push_back(cipher_row(task, direction, sample));
    rows.push_back({.task = task,
                    .algorithm = Algorithm::library,
                    .arith = Arith::openssl,
                    .sizes = "any suite",
                    .fits = [](const Problem& /*problem*/) { return true; },
                    .routine = make_openssl_routine});
  }
}

}  // namespace gpucrypt::hpke
