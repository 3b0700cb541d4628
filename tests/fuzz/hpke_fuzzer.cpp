// HPKE: any bytes as a ciphertext, as a record's keys, and as a message. The first byte picks the KEM.
#include "core/families/hpke/suite.hpp"
#include "core/frontends/api/call.hpp"
#include "tests/fuzz/fuzzer.hpp"

namespace gpucrypt {
namespace {

struct HpkeAnswer {
  std::string value;
  std::string error;
};

HpkeAnswer call_once(std::string_view function, std::string_view key_type,
                     std::initializer_list<std::pair<std::string_view, std::string_view>> fields) {
  Call call(function);
  call.set_text("key_type", key_type);
  call.set_text("device", "cpu");
  for (const auto& [name, value] : fields)
    call.add_chunk(name, {.count = 1, .data = value.data(), .width = value.size()});
  const std::unique_ptr<ResultTable> table = call.run().table;
  if (table->message(0) != nullptr) return {{}, table->message(0)};
  const gpucrypt_values& values = table->values(0);
  return {{values.data, values.data + (values.width != 0 ? values.width : values.offsets[1])}};
}

}  // namespace

void fuzz(std::string_view input) {
  if (input.empty()) return;
  const hpke::KemType& kem = hpke::kKems[static_cast<Byte>(input[0]) % hpke::kKems.size()];
  const std::string_view bytes = input.substr(1);
  const std::string private_key(kem.name.starts_with("ML-KEM") ? 64 : 32, '\7');
  const auto seal = [&](std::string_view message, std::string_view public_key) {
    return call_once("hpke_seal", kem.name, {{"plaintext", message}, {"public_key", public_key}});
  };
  const auto open = [&](std::string_view ciphertext) {
    return call_once("hpke_open", kem.name, {{"ciphertext", ciphertext}, {"private", private_key}});
  };

  require(open(bytes).error.find(bytes.size() < kem.overhead() ? "at least" : "decryption failed") !=
              std::string::npos,
          "a ciphertext is too short, or fails as all others do");
  const HpkeAnswer to_any = seal("m", bytes);
  require(to_any.error.starts_with("public_key") || to_any.value.size() == 1 + kem.overhead(),
          "a public key is refused, or takes a message");
  const HpkeAnswer derived = call_once("public_key", kem.name, {{"private", bytes}});
  require(derived.error.starts_with("private") || seal("m", derived.value).error.empty(),
          "a private key is refused, or has a public key that takes a message");
  const std::string own = call_once("public_key", kem.name, {{"private", private_key}}).value;
  const HpkeAnswer opened = open(seal(bytes, own).value);
  require(opened.error.empty() && opened.value == bytes, "a message comes back");
}

}  // namespace gpucrypt
