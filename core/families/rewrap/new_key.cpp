#include "core/families/rewrap/new_key.hpp"

#include <fmt/format.h>

#include "core/families/hpke/sealer.hpp"
#include "core/families/rewrap/sides.hpp"
#include "kernels/runtime/entropy.hpp"

namespace gpucrypt {
namespace {

class NewRsaKey final : public NewKey {
 public:
  NewRsaKey(Key key, const Arguments& arguments, const OldKeys& old)
      : key_(std::move(key)),
        settings_(arguments, "to-"),
        problem_(key_.rsa_public()),
        carries_labels_(!arguments.has("to-label")) {
    refuse_weak_key(key_, arguments);
    settings_.require_fit({&key_, 1});
    if (old.expected_length().value_or(0) > room()) throw JobError(too_long("--expect-length"));
    if (!carries_labels_) return;
    if (settings_.padding != RsaPadding::oaep && !old.usual_label().empty())
      throw JobError(
          "--to-padding pkcs1 has no label, so --label would be lost; to drop it, give an empty --to-label");
    settings_.default_digest = digest_of(settings_.oaep.hash, old.usual_label());
  }

  const Key& key() const override { return key_; }
  std::size_t ciphertext_width() const override { return problem_.modulus_bytes(); }
  std::vector<const Problem*> problems() const override { return {&problem_}; }
  bool suits_device(const Block& /*block*/, std::size_t /*longest*/) const override { return true; }

  void encrypt(Block& block, const Column& plaintexts) const override {
    const RsaEncrypting codec{
        .frame = frame_of(block, problem_),
        .padding = settings_.with_labels(carries_labels_ ? block.column(kLabelField) : Column{}),
        .entropy = draw_entropy(),
        .plaintexts = plaintexts,
        .ciphertexts = block.result(0)};
    block.compute({problem_, codec, [this](const Fault& fault, std::string_view field) -> ItemError {
                     if (fault.reason != Reason::wrong_length) return settings_.explain(fault, field);
                     return {ErrorCode::bad_length, too_long("plaintext")};
                   }});
  }

  void encrypt_from_host(Block& block, std::size_t /*longest*/,
                         const hpke::PlaintextSource& plaintext_of) const override {
    ColumnBuilder& plaintexts = block.builder();
    block.for_each_record([&](const Record& record) { plaintexts.set(record.index, plaintext_of(record)); });
    Column on_device = block.put(plaintexts);
    on_device.slot = Fault::kResult;
    encrypt(block, on_device);
  }

 private:
  std::size_t room() const { return problem_.modulus_bytes() - settings_.overhead(); }

  std::string too_long(std::string_view subject) const {
    return fmt::format("{}: too long for the new key, since {} with this padding takes at most {} bytes",
                       subject, problem_.name(), room());
  }

  Key key_;
  CipherSettings settings_;
  RsaPublicProblem problem_;
  bool carries_labels_;
};

class NewHpkeKey final : public NewKey {
 public:
  NewHpkeKey(KeyRing key, const Arguments& arguments, const OldKeys& old)
      : sealer_({std::move(key), AeadDirection::seal},
                arguments.has("to-label")
                    ? hpke::Settings(arguments, "to-", arguments.bytes("to-label", kLabelField.type))
                    : hpke::Settings(arguments, "to-", old.usual_label(), &kLabelField)),
        width_(sealer_.ciphertext_width(old.expected_length())) {}

  const Key& key() const override { return sealer_.recipients().keys()->keys().front(); }
  std::size_t ciphertext_width() const override { return width_; }
  std::vector<const Problem*> problems() const override { return sealer_.problems(); }
  bool suits_device(const Block& block, std::size_t longest) const override {
    return sealer_.suits_device(block, longest);
  }

  void encrypt(Block& block, const Column& plaintexts) const override {
    sealer_.seal(block, {}, plaintexts, {}, plaintexts.width);
  }

  void encrypt_from_host(Block& block, std::size_t longest,
                         const hpke::PlaintextSource& plaintext_of) const override {
    sealer_.seal_on_host(block, {}, longest, plaintext_of);
  }

 private:
  hpke::Sealer sealer_;
  std::size_t width_;
};

}  // namespace

std::unique_ptr<NewKey> make_new_key(const Arguments& arguments, const OldKeys& old) {
  KeyRing ring = read_side(arguments, "to", "to-", KeyPurpose::wrap);
  if (ring.keys().size() != 1)
    throw JobError(fmt::format("--to takes one key, but has {}; give only the new one", ring.keys().size()));
  if (ring.keys().front().is_rsa()) return std::make_unique<NewRsaKey>(ring.keys().front(), arguments, old);
  return std::make_unique<NewHpkeKey>(std::move(ring), arguments, old);
}

}  // namespace gpucrypt
