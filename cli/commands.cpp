// The list of commands. Each is defined under commands/.
#include "cli/batch.hpp"

namespace gpucrypt::cli {

Command bench_command();
Command devices_command();
Command fieldgen_command();
Command kernels_command();
Command key_info_command();
Command rsa_decrypt_command();
Command rsa_encrypt_command();
Command selftest_command();

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list = {
        rsa_decrypt_command(),  //
        rsa_encrypt_command(),  //
        key_info_command(),     //
        fieldgen_command(),     //
        devices_command(),      //
        kernels_command(),      //
        selftest_command(),     //
        bench_command(),        //
    };
    for (Command& command : list) {
      if (command.make_operation) command.options = joined({command.options, batch_options()});
    }
    return list;
  }();
  return all;
}

}  // namespace gpucrypt::cli
