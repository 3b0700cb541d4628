#include "core/tools/bench/own_curve.hpp"

#include <fmt/format.h>

#include <set>

#include "core/families/catalog.hpp"
#include "core/families/points/problems.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/tools/bench/filter.hpp"

namespace gpucrypt {
namespace {

std::unique_ptr<Problem> sample_on(const Curve& curve, const Kernel& row) {
  if (row.task == EcAddProblem::kTask) return std::make_unique<EcAddProblem>(curve);
  const bool shares_base = static_cast<const EcMulProblem&>(*row.sample()).shared_base().has_value();
  return std::make_unique<EcMulProblem>(curve, curve.scalar_bits(),
                                        shares_base ? std::optional(curve.generator) : std::nullopt);
}

}  // namespace

std::vector<Kernel> kernels_on(const Curve& curve, std::string_view filter) {
  std::vector<Kernel> found;
  std::set<std::string> labels;  // Of rows that differ only in size, a job takes the first.
  for (const Kernel& row : registry()) {
    if (row.is_library() || (row.task != EcMulProblem::kTask && row.task != EcAddProblem::kTask)) continue;
    Kernel own = row;
    own.sizes = curve.name;
    own.sample = [curve, &row] { return sample_on(curve, row); };
    if (row.fits(*own.sample()) && labels.insert(label_of(own)).second && matches(label_of(own), filter))
      found.push_back(std::move(own));
  }
  if (found.empty()) throw JobError(fmt::format("no kernel for {} matches '{}'", curve.name, filter));
  return found;
}

}  // namespace gpucrypt
