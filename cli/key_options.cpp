#include "cli/key_options.hpp"

namespace gpucrypt::cli {

std::vector<Option> key_options() {
  return {
      {.name = "key",
       .kind = Kind::paths,
       .help =
           "Key file (PEM, DER, JWK, PKCS#12, OpenSSH) or folder; with several, a record's \"key\" names one",
       .placeholder = "FILE",
       .letter = 'k'},
      {.name = "passin",
       .kind = Kind::source,
       .help = "Where the key's passphrase is: env:VAR, file:PATH or fd:N (default: ask on the terminal)",
       .placeholder = "SOURCE"}};
}

KeyRing load_keys(const Arguments& arguments) {
  return {arguments.all("key"), Passphrase(arguments.text("passin"))};
}

}  // namespace gpucrypt::cli
