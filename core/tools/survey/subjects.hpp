// The calls that the survey times: every command, by key, message, number of keys and options.
#pragma once

#include "core/tools/survey/sample_call.hpp"

namespace gpucrypt {

struct SurveySubject {
  std::string label;  ///< Such as "sign P-256, 1500 bytes".
  std::function<SampleCall()> make;
};

std::vector<SurveySubject> survey_subjects();

}  // namespace gpucrypt
