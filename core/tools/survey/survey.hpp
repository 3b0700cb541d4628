// Times whole calls beside their kernels and beside the CPU, to find the jobs that fall short of either.
#pragma once

#include "core/tools/survey/subjects.hpp"

namespace gpucrypt {

struct SurveySetting {
  std::string device;  ///< As --device.
  bool has_gpu;
  int threads;
  std::size_t items;  ///< In each call; zero for a short call and a long one.
};

struct SurveyRow {
  std::string label;
  std::size_t items;
  double per_second;
  std::string kernel;                       ///< The one that took most items, and where.
  std::optional<double> kernel_per_second;  ///< While any kernel ran. Not for a short call.
  std::optional<double> cpu_per_second;     ///< Only where there is a GPU.

  /// The lower of its shares of those two rates.
  double worst_share() const;
};

/// Throws a JobError or a GpuError.
std::vector<SurveyRow> run_survey(const SurveySubject& subject, const SurveySetting& setting);

}  // namespace gpucrypt
