// The rows of the registry whose work a library does, on the CPU.
#pragma once

#include "core/engine/kernel.hpp"

namespace gpucrypt {

enum class LibraryTiming { constant, variable };

template <class Made, class Task>
std::unique_ptr<Routine> make_routine_of(const Task& problem) {
  return std::make_unique<Made>(problem);
}

/// The row that serves those problems of the class `Task` that `fits` accepts: all of them, by default.
template <class Task>
Kernel library_row(Arith library, std::string_view sizes, LibraryTiming timing,
                   std::unique_ptr<Routine> (*make)(const Task&), bool (*fits)(const Task&) = nullptr) {
  return {.task = Task::kTask,
          .algorithm = Algorithm::library,
          .arith = library,
          .sizes = std::string(sizes),
          .constant_time = timing == LibraryTiming::constant,
          .fits = [fits](const Problem& problem) { return !fits || fits(static_cast<const Task&>(problem)); },
          .routine = [make](const Problem& problem) { return make(static_cast<const Task&>(problem)); }};
}

}  // namespace gpucrypt
