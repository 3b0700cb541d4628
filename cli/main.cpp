#include <cstdio>

#include "cli/parse.hpp"

int main(int argc, char** argv) {
  using namespace gpucrypt::cli;
  try {
    const auto invocation = parse_command_line(argc, argv);
    return invocation ? invocation->command->run(invocation->arguments) : kSuccess;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "gpucrypt: %s\n", error.what());
    return kJobFailed;
  }
}
