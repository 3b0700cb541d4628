// The list of commands. Each is defined under commands/.
#include <algorithm>

#include "cli/batch.hpp"

namespace gpucrypt::cli {

Command bench_command();
Command bigint_command();
Command completions_command();
Command devices_command();
Command ecadd_command();
Command ecdh_command();
Command ecmul_command();
Command fieldgen_command();
Command jwt_sign_command();
Command kernels_command();
Command key_info_command();
Command manual_command();
Command modexp_command();
Command rsa_decrypt_command();
Command rsa_encrypt_command();
Command run_command();
Command selftest_command();
Command sign_command();
Command verify_command();

void add_job_flags(Command& run, const std::vector<Command>& commands);

const std::vector<Command>& commands() {
  static const std::vector<Command> all = [] {
    std::vector<Command> list = {
        rsa_decrypt_command(),  //
        rsa_encrypt_command(),  //
        sign_command(),         //
        verify_command(),       //
        jwt_sign_command(),     //
        ecmul_command(),        //
        ecadd_command(),        //
        ecdh_command(),         //
        modexp_command(),       //
        bigint_command(),       //
        run_command(),          //
        key_info_command(),     //
        fieldgen_command(),     //
        devices_command(),      //
        kernels_command(),      //
        selftest_command(),     //
        bench_command(),        //
        completions_command(),  //
        manual_command(),       //
    };
    for (Command& command : list) {
      if (command.make_operation) command.options = joined({command.options, batch_options()});
    }
    add_job_flags(*std::ranges::find(list, "run", &Command::name), list);
    return list;
  }();
  return all;
}

}  // namespace gpucrypt::cli
