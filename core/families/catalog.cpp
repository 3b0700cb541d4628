#include "core/families/catalog.hpp"

#include "core/families/hash_to_curve/commands.hpp"
#include "core/families/hash_to_curve/plans.hpp"
#include "core/families/hpke/commands.hpp"
#include "core/families/hpke/plans.hpp"
#include "core/families/integers/bigint_plans.hpp"
#include "core/families/integers/commands.hpp"
#include "core/families/integers/modexp_plans.hpp"
#include "core/families/kem/commands.hpp"
#include "core/families/kem/plans.hpp"
#include "core/families/key_pairs/commands.hpp"
#include "core/families/paillier/commands.hpp"
#include "core/families/paillier/plans.hpp"
#include "core/families/points/commands.hpp"
#include "core/families/points/curve_libraries.hpp"
#include "core/families/points/plans.hpp"
#include "core/families/points/raw_keys.hpp"
#include "core/families/points/scaled_plans.hpp"
#include "core/families/rewrap/commands.hpp"
#include "core/families/rsa/commands.hpp"
#include "core/families/rsa/plans.hpp"
#include "core/families/signatures/commands.hpp"
#include "core/families/signatures/plans.hpp"
#include "core/families/tokens/commands.hpp"

namespace gpucrypt {

// Neither list is ever destroyed, since a thread of the library's caller may outlast `main`.

const std::vector<BatchCommand>& batch_commands() {
  static const auto* const commands = new std::vector{
      rsa_decrypt_command(),    //
      rsa_encrypt_command(),    //
      hpke::seal_command(),     //
      hpke::open_command(),     //
      rewrap_command(),         //
      sign_command(),           //
      verify_command(),         //
      recover_command(),        //
      jwt_sign_command(),       //
      jwt_verify_command(),     //
      ecmul_command(),          //
      ecadd_command(),          //
      ecdh_command(),           //
      encapsulate_command(),    //
      decapsulate_command(),    //
      hash_to_curve_command(),  //
      modexp_command(),         //
      bigint_command(),         //
      paillier_command(),       //
      public_key_command(),     //
      keygen_command(),         //
  };
  return *commands;
}

const std::vector<Kernel>& registry() {
  static const auto* const rows = [] {
    auto* all = new std::vector<Kernel>;
    add_rsa_kernels(*all);
    add_curve_kernels(*all);
    add_scaled_kernels(*all);
    add_raw_key_kernels(*all);
    add_hashing_kernels(*all);
    add_curve_shortcut_rows(*all);
    add_modexp_kernels(*all);
    hpke::add_kernels(*all);
    add_signature_kernels(*all);
    add_kem_kernels(*all);
    add_bigint_kernels(*all);
    add_paillier_kernels(*all);
    return all;
  }();
  return *rows;
}

}  // namespace gpucrypt
