#include "core/parameters/keys/kem_keys.hpp"

#include <openssl/crypto.h>

#include "core/parameters/keys/curve_key.hpp"
#include "kernels/ml_kem/key_checks.hpp"
#include "kernels/ml_kem/one_item.hpp"
#include "kernels/ml_kem/x_wing.hpp"

namespace gpucrypt {
namespace {

/// The kernels read whole quads.
SecretBytes aligned_copy(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

ByteView public_part(ml_kem::Parameters parameters, ByteView expanded) {
  return expanded.subspan(parameters.vector_bytes(), parameters.public_bytes());
}

/// The standard's test of a pair (section 7.1), which alone can tell that the secret vector is another key's.
bool opens_its_own_ciphertext(ml_kem::Parameters parameters, ByteView expanded) {
  using namespace ml_kem;
  SecretBytes input = aligned_copy(public_part(parameters, expanded));
  append(input, expanded.last(kSeedBytes));  // As good a message as any
  SecretBytes sent(parameters.ciphertext_bytes() + kSeedBytes);
  run_item({parameters, Task::encapsulate, KeyForm::public_key}, nullptr, input.data(), sent.data());

  input = aligned_copy(expanded);
  append(input, ByteView(sent).first(parameters.ciphertext_bytes()));
  SecretBytes received(kSeedBytes);
  run_item({parameters, Task::decapsulate, KeyForm::expanded}, nullptr, input.data(), received.data());
  return CRYPTO_memcmp(received.data(), &sent[parameters.ciphertext_bytes()], kSeedBytes) == 0;
}

PostQuantumKey ml_kem_key_from_seed(const PostQuantumType& type, ByteView seed) {
  PostQuantumKey key{type.id, {}, aligned_copy(seed), SecretBytes(type.expanded_bytes)};
  ml_kem::expand_seed(kem_parameters(type), key.seed.data(), key.expanded.data());
  const ByteView public_key = public_part(kem_parameters(type), key.expanded);
  key.public_key.assign(public_key.begin(), public_key.end());
  return key;
}

}  // namespace

ml_kem::Parameters kem_parameters(const PostQuantumType& type) {
  if (type.id == PostQuantumId::x_wing) return x_wing::kLattice;
  return {type.id == PostQuantumId::ml_kem_512 ? 2 : type.id == PostQuantumId::ml_kem_768 ? 3 : 4};
}

XWingHalves::XWingHalves(ByteView seed) : scalar(x_wing::kBytes) {
  const PostQuantumType& type = type_of(PostQuantumId::ml_kem_768);
  SecretBytes lattice_seed(type.seed_bytes);
  x_wing::expand_private_key(seed, lattice_seed.data(), scalar.data());
  lattice = ml_kem_key_from_seed(type, lattice_seed);
}

PostQuantumKey kem_key_from_seed(const PostQuantumType& type, ByteView seed) {
  if (type.id != PostQuantumId::x_wing) return ml_kem_key_from_seed(type, seed);
  const XWingHalves halves(seed);
  PostQuantumKey key{type.id, halves.lattice.public_key, aligned_copy(seed)};
  const CurveKey on_curve = make_curve_key(named_curve(CurveId::x25519), {}, halves.scalar);
  key.public_key.insert(key.public_key.end(), on_curve.public_key.begin(), on_curve.public_key.end());
  return key;
}

std::vector<Byte> kem_public_key_of_expanded(const PostQuantumType& type, ByteView expanded) {
  const ml_kem::Parameters parameters = kem_parameters(type);
  if (!ml_kem::is_sound_expanded_key(parameters, aligned_copy(expanded).data()) ||
      !opens_its_own_ciphertext(parameters, expanded))
    return {};
  const ByteView public_key = public_part(parameters, expanded);
  return {public_key.begin(), public_key.end()};
}

bool is_sound_kem_public_key(const PostQuantumType& type, ByteView public_key) {
  return ml_kem::is_sound_public_key(kem_parameters(type), aligned_copy(public_key).data());
}

}  // namespace gpucrypt
