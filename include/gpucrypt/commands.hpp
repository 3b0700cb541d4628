// Every batch command as a function on columns. Link gpucrypt::gpucrypt.
//
//   const auto key = gpucrypt::Keys::from_file("key.pem");
//   const gpucrypt::Table opened = gpucrypt::rsa_decrypt(ciphertexts, {{"key", key}, {"hash", "sha1"}});
//
// The first argument is the command's main field. Its other fields and its options follow by name, as do
// device, threads, kernel and fail_fast. A call that cannot run throws an Error; an item that fails has its
// status.
#pragma once

#include "gpucrypt/columns.hpp"

namespace gpucrypt {
inline namespace v1 {

class BatchFunction {
 public:
  /// `main_field` is null for a command that has none.
  constexpr BatchFunction(const char* command, const char* main_field)
      : command_(command), main_field_(main_field) {}

  Table operator()(Column main, std::vector<Argument> arguments) const {
    if (main_field_ == nullptr) throw Error(std::string(command_) + " takes all of its fields by name");
    arguments.emplace_back(main_field_, std::move(main));
    return (*this)(arguments);
  }

  /// With every field by name, as for `text` in place of `message`.
  Table operator()(const std::vector<Argument>& arguments) const {
    gpucrypt_call* call = nullptr;
    throw_if(gpucrypt_call_new(command_, &call));
    const std::unique_ptr<gpucrypt_call, decltype(&gpucrypt_call_free)> owner(call, gpucrypt_call_free);
    for (const Argument& argument : arguments) argument.give_to(call);
    gpucrypt_table* table = nullptr;
    throw_if(gpucrypt_call_run(call, &table));
    return Table(table);
  }

 private:
  const char* command_;
  const char* main_field_;
};

inline constexpr BatchFunction rsa_decrypt{"rsa_decrypt", "ciphertext"};
inline constexpr BatchFunction rsa_encrypt{"rsa_encrypt", "plaintext"};
inline constexpr BatchFunction hpke_seal{"hpke_seal", "plaintext"};
inline constexpr BatchFunction hpke_open{"hpke_open", "ciphertext"};
inline constexpr BatchFunction rewrap{"rewrap", "ciphertext"};
inline constexpr BatchFunction sign{"sign", "message"};
inline constexpr BatchFunction verify{"verify", "message"};
inline constexpr BatchFunction recover{"recover", "signature"};
inline constexpr BatchFunction jwt_sign{"jwt_sign", "claims"};
inline constexpr BatchFunction jwt_verify{"jwt_verify", "token"};
inline constexpr BatchFunction ecmul{"ecmul", "scalar"};
inline constexpr BatchFunction ecadd{"ecadd", nullptr};
inline constexpr BatchFunction ecdh{"ecdh", "peer"};
inline constexpr BatchFunction encapsulate{"encapsulate", "public_key"};
inline constexpr BatchFunction decapsulate{"decapsulate", "ciphertext"};
inline constexpr BatchFunction hash_to_curve{"hash_to_curve", "message"};
inline constexpr BatchFunction bigint_add{"bigint_add", "a"};
inline constexpr BatchFunction bigint_sub{"bigint_sub", "a"};
inline constexpr BatchFunction bigint_mul{"bigint_mul", "a"};
inline constexpr BatchFunction bigint_divmod{"bigint_divmod", "a"};
inline constexpr BatchFunction bigint_cmp{"bigint_cmp", "a"};
inline constexpr BatchFunction bigint_modadd{"bigint_modadd", "a"};
inline constexpr BatchFunction bigint_modsub{"bigint_modsub", "a"};
inline constexpr BatchFunction bigint_modmul{"bigint_modmul", "a"};
inline constexpr BatchFunction bigint_modinv{"bigint_modinv", "a"};
inline constexpr BatchFunction bigint_montmul{"bigint_montmul", "a"};
inline constexpr BatchFunction paillier_encrypt{"paillier_encrypt", "value"};
inline constexpr BatchFunction paillier_decrypt{"paillier_decrypt", "ciphertext"};
inline constexpr BatchFunction paillier_add{"paillier_add", "a"};
inline constexpr BatchFunction paillier_mul{"paillier_mul", "ciphertext"};
inline constexpr BatchFunction paillier_sum{"paillier_sum", "ciphertexts"};
inline constexpr BatchFunction public_key{"public_key", "private"};
inline constexpr BatchFunction keygen{"keygen", nullptr};

// These overload the function on limbs.
inline Table modexp(Column base, std::vector<Argument> arguments) {
  return BatchFunction("modexp", "base")(std::move(base), std::move(arguments));
}
inline Table modexp(const std::vector<Argument>& arguments) {
  return BatchFunction("modexp", "base")(arguments);
}

}  // namespace v1
}  // namespace gpucrypt
