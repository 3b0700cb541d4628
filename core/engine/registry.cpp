// The kernel registry. Each family's rows stand beside its plans, in core/plans.
#include "core/engine/kernel.hpp"
#include "core/plans/bigint.hpp"
#include "core/plans/curve.hpp"
#include "core/plans/modexp.hpp"
#include "core/plans/rsa.hpp"
#include "core/plans/signature.hpp"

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
