// Keccak's functions take vectors here. None of them is called from code for another processor.
#pragma GCC diagnostic ignored "-Wpsabi"

#include "kernels/ml_dsa/cpu_stages.hpp"
#include "kernels/ml_dsa/matrix_on_cpu.hpp"
#include "kernels/ml_dsa/on_cpu.hpp"
#include "kernels/stage/entry.hpp"
#include "kernels/target/clones.hpp"

namespace gpucrypt::ml_dsa {
namespace {

using KeyRoom = Polynomial[KeyPlaces{kSets[2]}.count(true)];

/// Wipes the frames of the calls that its owner has made, where the compiler has kept shares of secrets.
struct FrameWiper {
  [[gnu::noinline]] ~FrameWiper() {
    Byte below[48 << 10];
    wipe(below);
  }
};

GC_FOR_EACH_PROCESSOR_VARTIME void draw_matrix(const Parameters& set, const Byte* public_key,
                                               Polynomial* key) {
  draw_matrix_vartime(set, public_key, key);
}

GC_FOR_EACH_PROCESSOR void transform_key(const Parameters& set, const Byte* public_key,
                                         const Byte* expanded_key, Polynomial* key) {
  Workspace space;
  prepare_vectors(Alone{space}, set, public_key, expanded_key, key);
}

GC_FOR_EACH_PROCESSOR Mask derive_alone(const Parameters& set, ByteView given, Polynomial* key, Byte* keys) {
  Workspace space;
  start_keys(set, given, keys);
  draw_matrix(set, keys + set.expanded_key_bytes(), key);
  const Mask is_out_of_range = derive_t(Alone{space}, set, key, keys);
  return ~(is_out_of_range | finish_keys(set, given, keys));
}

GC_FOR_EACH_PROCESSOR Mask verify_alone(const Parameters& set, const Polynomial* key, const Byte* mu,
                                        const Byte* signature) {
  Workspace space;
  Verification found;
  read_signature(set, mu, signature, found);
  recover_commitment(Alone{space}, set, key, signature, found);
  return is_valid(set, signature, found);
}

GC_FOR_EACH_PROCESSOR Mask sign_alone(const Parameters& set, const Polynomial* key,
                                      const on_cpu::Request& request, Byte* signature) {
  Workspace space;
  Try attempt;
  MaskSeed seed;
  seed.derive(request.signing_seed, request.randomness, request.mu);
  for (int number = 0; number < kMostTries; ++number) {
    for (int column = 0; column < set.columns; ++column) seed.draw(set, number, column, attempt.mask);
    commit(Alone{space}, set, key, attempt);
    challenge(set, request.mu, attempt);
    if (!respond(Alone{space}, set, key, attempt, signature)) continue;
    if (!request.checked) return Mask::from_bit(1);
    seed.derive(request.signing_seed, request.randomness, request.mu);
    return seed.gives(set, number, attempt.mask);
  }
  return Mask::from_bit(0);
}

}  // namespace

Mask on_cpu::derive_keys(const Parameters& set, ByteView given, Byte* keys) {
  std::vector<Polynomial> matrix(KeyPlaces{set}.count(false));
  const FrameWiper wiper;
  return derive_alone(set, given, matrix.data(), keys);
}

void on_cpu::prepare_key(const Parameters& set, const Byte* public_key, const Byte* expanded_key,
                         Polynomial* key) {
  const FrameWiper wiper;
  draw_matrix(set, public_key, key);
  transform_key(set, public_key, expanded_key, key);
}

Mask on_cpu::sign(const Parameters& set, const Polynomial* key, const Request& request, Byte* signature) {
  const FrameWiper wiper;
  const Mask is_made = sign_alone(set, key, request, signature);
  return request.checked ? is_made & verify_alone(set, key, request.mu, signature) : is_made;
}

void DeriveOnCpu::run(const Batch& batch, int item) const {
  const Mask is_sound =
      on_cpu::derive_keys(layout.set, layout.given_key(batch.input(item)), batch.output(item));
  batch.statuses[item] = status_if(~is_sound, kUnsoundKey);
}

void SignOnCpu::run(const Batch& batch, int item) const {
  const Parameters& set = layout.set;
  const SigningInput& input = Layout::signing(batch.input(item));
  KeyRoom own;
  if (layout.has_own_keys)
    on_cpu::prepare_key(set, layout.own_public_key(batch, item), layout.own_expanded_key(batch, item), own);
  const Mask passes = on_cpu::sign(set, layout.has_own_keys ? own : key(batch, item),
                                   {signing_seed(batch, item), input.randomness, input.mu, is_checked != 0},
                                   batch.output(item));
  batch.statuses[item] = status_if(~passes, Status::check_failed);
  if (layout.has_own_keys) wipe(own);
}

void VerifyOnCpu::run(const Batch& batch, int item) const {
  KeyRoom own;
  if (layout.has_own_keys) on_cpu::prepare_key(layout.set, layout.own_public_key(batch, item), nullptr, own);
  const Mask valid = verify_alone(layout.set, layout.has_own_keys ? own : key(batch, item),
                                  Layout::mu(batch, item), layout.signature(batch, item));
  *as_quads(batch.output(item)) = {{valid.bit()}};
  batch.statuses[item] = Status::ok;
}

}  // namespace gpucrypt::ml_dsa

namespace gpucrypt {
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::DeriveOnCpu>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::SignOnCpu>);
GC_ENTRY(ml_dsa::ByThreads<ml_dsa::VerifyOnCpu>);
}  // namespace gpucrypt
