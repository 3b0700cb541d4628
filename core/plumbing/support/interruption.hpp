// Lets code that may wait for ever, as on a named pipe, see that its job has stopped.
#pragma once

#include <stop_token>

namespace gpucrypt {

/// That of the job for which this thread works, if any.
inline thread_local std::stop_token job_stop;

}  // namespace gpucrypt
