// The public keys of ML-KEM, X-Wing and ML-DSA.
#include "core/families/kem/kem.hpp"
#include "core/families/key_pairs/derivation.hpp"
#include "core/families/signatures/ml_dsa/key_maker.hpp"

namespace gpucrypt {
namespace {

class SeedDerivation : public KeyDerivation {
 public:
  explicit SeedDerivation(const PostQuantumType& type) : type_(type) {}

  ResultField result() const override { return kPublicKeyResult.of_width(type_.public_bytes); }
  std::size_t private_bytes() const override { return type_.seed_bytes; }

 private:
  const PostQuantumType& type_;
};

class KemDerivation final : public SeedDerivation {
 public:
  explicit KemDerivation(const PostQuantumType& type) : SeedDerivation(type), kem_(type, KemTask::derive) {}

  std::vector<const Problem*> problems() const override { return kem_.problems(); }
  void derive(Block& block, const Column& private_keys, std::size_t result_index) const override {
    kem_.run(block, {.private_keys = private_keys, .public_keys = block.result(result_index)});
  }

 private:
  Kem kem_;
};

class MlDsaDerivation final : public SeedDerivation {
 public:
  explicit MlDsaDerivation(const PostQuantumType& type) : SeedDerivation(type), maker_(type.id) {}

  std::vector<const Problem*> problems() const override { return {&maker_.problem()}; }
  void derive(Block& block, const Column& private_keys, std::size_t result_index) const override {
    maker_.derive(block, private_keys, block.result(result_index));
  }

 private:
  MlDsaKeyMaker maker_;
};

}  // namespace

std::unique_ptr<KeyDerivation> make_post_quantum_derivation(const PostQuantumType& type) {
  if (type.signs()) return std::make_unique<MlDsaDerivation>(type);
  return std::make_unique<KemDerivation>(type);
}

}  // namespace gpucrypt
