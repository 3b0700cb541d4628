#include "core/catalog/catalog.hpp"

#include "core/integers/bigint_plans.hpp"
#include "core/integers/modexp_plans.hpp"
#include "core/points/plans.hpp"
#include "core/rsa/plans.hpp"
#include "core/signatures/plans.hpp"

namespace gpucrypt {

const std::vector<Kernel>& registry() {
  static const std::vector<Kernel> rows = [] {
    std::vector<Kernel> all;
    add_rsa_kernels(all);
    add_curve_kernels(all);
    add_modexp_kernels(all);
    add_signature_kernels(all);
    add_bigint_kernels(all);
    return all;
  }();
  return rows;
}

}  // namespace gpucrypt
