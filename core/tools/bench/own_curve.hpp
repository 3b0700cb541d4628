// The kernels on a curve that the user names or brings, for `bench` and `selftest`.
#pragma once

#include "core/engine/kernel.hpp"
#include "core/parameters/curves/curve.hpp"

namespace gpucrypt {

/// The rows of `ecmul` and `ecadd` that serve `curve`, under its name and with samples on it. Throws a
/// JobError if the label of none matches `filter`.
std::vector<Kernel> kernels_on(const Curve& curve, std::string_view filter);

}  // namespace gpucrypt
