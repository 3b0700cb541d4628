#include "core/command/key_options.hpp"

namespace gpucrypt {

std::vector<Option> key_options() {
  return {
      {.name = "key",
       .kind = Option::Kind::keys,
       .help =
           "Key file (PEM, DER, JWK, PKCS#12, OpenSSH) or folder; with several, a record's \"key\" names one",
       .placeholder = "FILE",
       .letter = 'k'},
      {.name = "passin",
       .kind = Option::Kind::source,
       .help = "Where the key's passphrase is: env:VAR, file:PATH or fd:N (default: ask on the terminal)",
       .placeholder = "SOURCE"}};
}

}  // namespace gpucrypt
