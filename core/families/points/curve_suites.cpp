#include "core/families/points/curve_suites.hpp"

#include <algorithm>

#include "core/engine/selector.hpp"
#include "core/parameters/curves/group_law.hpp"

namespace gpucrypt {
namespace {

using Form = Curve::Form;

const Curve& brainpool256() { return named_curve("brainpoolP256r1"); }
const Curve& brainpool384() { return named_curve("brainpoolP384r1"); }
const Curve& opf160_montgomery() { return named_curve("opf160-montgomery"); }
const Curve& opf160_edwards() { return named_curve("opf160-edwards"); }
const Curve& opf224_montgomery() { return named_curve("opf224-montgomery"); }
const Curve& opf224_edwards() { return named_curve("opf224-edwards"); }

/// Fills the largest size class to its last bit.
const Curve& weierstrass576() {
  static const Curve curve{"Weierstrass576", Form::weierstrass, power_of_two(576) - 789, 3, 5, {1, 3}};
  return curve;
}

const Curve& curve448() {
  static const Curve curve{"Curve448", Form::montgomery, power_of_two(448) - power_of_two(224) - 1, 156326, 1,
                           {5, 0}};
  return curve;
}

const Curve& edwards448() {
  static const Curve curve = [] {
    Curve made{"Edwards448", Form::edwards, curve448().p, 1, curve448().p - 39081};
    made.generator = decompress(made, 19, false).value_or(AffinePoint{});
    return made;
  }();
  return curve;
}

constexpr CurveSuite kSuites[] = {
    {"P-224", Form::weierstrass, "sos", weierstrass256_kernels},
    {"P-256", Form::weierstrass, "special", p256_kernels},
    {"P-384", Form::weierstrass, "special", p384_kernels},
    {"P-521", Form::weierstrass, "special", p521_kernels},
    {"secp256k1", Form::weierstrass, "special", secp256k1_kernels},
    {"X25519", Form::montgomery, "special", x25519_kernels},
    {"Ed25519", Form::edwards, "special", ed25519_kernels},
    {"P-521", Form::weierstrass, "convolved", p521_convolved_kernels},
    {"X25519", Form::montgomery, "convolved", x25519_convolved_kernels},
    {"Ed25519", Form::edwards, "convolved", ed25519_convolved_kernels},
    {"opf160-montgomery", Form::montgomery, "fips", opf160_montgomery_kernels},
    {"opf160-edwards", Form::edwards, "fips", opf160_edwards_kernels},
    {"opf224-montgomery", Form::montgomery, "fips", opf224_montgomery_kernels},
    {"opf224-edwards", Form::edwards, "fips", opf224_edwards_kernels},
    {"Weierstrass to 256 bits", Form::weierstrass, "sos", weierstrass256_kernels, brainpool256},
    {"Weierstrass to 384 bits", Form::weierstrass, "sos", weierstrass384_kernels, brainpool384},
    {"Weierstrass to 576 bits", Form::weierstrass, "sos", weierstrass576_kernels, weierstrass576},
    {"Montgomery to 256 bits", Form::montgomery, "sos", montgomery256_kernels, opf224_montgomery},
    {"Montgomery to 576 bits", Form::montgomery, "sos", montgomery576_kernels, curve448},
    {"Edwards to 256 bits", Form::edwards, "sos", edwards256_kernels, opf224_edwards},
    {"Edwards to 576 bits", Form::edwards, "sos", edwards576_kernels, edwards448},
    {"Weierstrass to 256 bits", Form::weierstrass, "fios", weierstrass256_fios_kernels, brainpool256},
    {"Weierstrass to 384 bits", Form::weierstrass, "fios", weierstrass384_fios_kernels, brainpool384},
    {"Montgomery to 384 bits", Form::montgomery, "fios", montgomery384_fios_kernels, opf160_montgomery},
    {"Edwards to 384 bits", Form::edwards, "fios", edwards384_fios_kernels, opf160_edwards},
};

}  // namespace

bool CurveSuite::serves(const Curve& curve) const {
  if (example == nullptr) return curve.name == name;
  const auto takes_over = [&](const CurveSuite& other) {
    return other.name == curve.name && arith == "sos" && (other.arith == "sos" || other.arith == "special");
  };
  return curve.form == form && bit_length(curve.p) <= kernels().max_bits &&
         std::ranges::none_of(kSuites, takes_over);
}

bool CurveSuite::is_best_on_host() const {
  return arith != "fios" && std::ranges::none_of(kSuites, [this](const CurveSuite& other) {
           return &other != this && other.name == name && other.arith == "convolved";
         });
}

std::span<const CurveSuite> curve_suites() { return kSuites; }

const CurveSuite& best_suite(const Curve& curve) {
  return *std::ranges::find_if(kSuites, [&](const CurveSuite& suite) { return suite.serves(curve); });
}

}  // namespace gpucrypt
