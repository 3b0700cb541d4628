// Public keys on curves, and Ethereum's addresses of them.
#include <fmt/format.h>

#include "core/families/key_pairs/derivation.hpp"
#include "core/families/points/point_fields.hpp"
#include "core/families/points/problems.hpp"
#include "core/families/points/raw_keys.hpp"
#include "kernels/codecs/key_pairs.hpp"

namespace gpucrypt {
namespace {

class RawKeyDerivation final : public KeyDerivation {
 public:
  explicit RawKeyDerivation(CurveId curve) : problem_(curve) {}

  std::vector<const Problem*> problems() const override { return {&problem_}; }
  ResultField result() const override { return kPublicKeyResult.of_width(RawKeyProblem::kBytes); }
  std::size_t private_bytes() const override { return RawKeyProblem::kBytes; }

  void derive(Block& block, const Column& private_keys, std::size_t result_index) const override {
    block.compute(
        {problem_, DerivingRawKeys{private_keys, block.result(result_index), !problem_.is_edwards()},
         [this](const Fault& fault, std::string_view field) {
           return ItemError(ErrorCode::bad_length, fmt::format("{}: has {} bytes, but an {} key has 32",
                                                               field, size_in(fault), problem_.name()));
         }});
  }

 private:
  RawKeyProblem problem_;
};

class PointDerivation final : public KeyDerivation {
 public:
  PointDerivation(const Curve& curve, PublicKeyForm form)
      : problem_(curve, curve.scalar_bits(), curve.generator),
        order_(group_order(curve.order)),
        form_(form) {}

  std::vector<const Problem*> problems() const override { return {&problem_}; }
  std::string identity() const override { return identity_of(problem_.curve()); }
  std::size_t private_bytes() const override { return order_.size; }
  GroupOrder private_bound() const override { return order_; }

  ResultField result() const override {
    if (form_ == PublicKeyForm::address_text) return kKeyAddressResult;
    if (form_ == PublicKeyForm::address_bytes) return kKeyAddressBytesResult;
    const PointBytes& layout = problem_.layout();
    return kPublicKeyResult.of_width(form_ == PublicKeyForm::x_only
                                         ? layout.field_bytes()
                                         : layout.exchanged_bytes(form_ == PublicKeyForm::compressed));
  }

  void derive(Block& block, const Column& private_keys, std::size_t result_index) const override {
    const Column results =
        block.result(result_index, form_ == PublicKeyForm::address_text ? kAddressRoom : 0);
    block.compute({problem_, DerivingPoints{problem_.layout(), order_, form_, private_keys, results},
                   std::bind_front(&PointBytes::explain, &problem_.layout())});
  }

 private:
  EcMulProblem problem_;
  GroupOrder order_;
  PublicKeyForm form_;
};

PublicKeyForm chosen_form(const Arguments& arguments, const Curve& curve) {
  const std::string format = arguments.text("point-format");
  if ((arguments.has("address") || format == "x-only") && curve.id != CurveId::secp256k1) {
    throw JobError(fmt::format("{} needs keys on secp256k1",
                               arguments.has("address") ? "--address" : "--point-format x-only"));
  }
  if (arguments.has("address")) {
    if (arguments.has("point-format"))
      throw JobError("--point-format is for public keys, and not for --address");
    return arguments.wants(kKeyAddressResult) ? PublicKeyForm::address_text : PublicKeyForm::address_bytes;
  }
  if (format == "x-only") return PublicKeyForm::x_only;
  return format == "compressed" ? PublicKeyForm::compressed : PublicKeyForm::uncompressed;
}

}  // namespace

std::vector<Option> public_form_options() {
  return {{.name = "point-format",
           .kind = Option::Kind::value,
           .help = "A Weierstrass curve's public key as in SEC1, or its x alone as in BIP-340",
           .choices = {"uncompressed", "compressed", "x-only"},
           .fallback = "uncompressed"},
          {.name = "address",
           .kind = Option::Kind::flag,
           .help = "Give the Ethereum address in place of the public key"}};
}

void refuse_public_forms(const Arguments& arguments, std::string_view type) {
  for (const Option& option : public_form_options()) {
    if (arguments.has(option.name))
      throw JobError(fmt::format("a public key of {} has one form; leave out --{}", type, option.name));
  }
}

std::unique_ptr<KeyDerivation> make_curve_derivation(const Curve& curve, const Arguments& arguments) {
  if (curve.id == CurveId::x25519 || curve.id == CurveId::ed25519) {
    refuse_public_forms(arguments, curve.name);
    return std::make_unique<RawKeyDerivation>(curve.id);
  }
  if (curve.form != Curve::Form::weierstrass || !is_prime(curve.order)) {
    throw JobError(fmt::format(
        R"({} has no keys: those are for X25519, Ed25519, and Weierstrass curves with a prime "order")",
        curve.name));
  }
  return std::make_unique<PointDerivation>(curve, chosen_form(arguments, curve));
}

}  // namespace gpucrypt
