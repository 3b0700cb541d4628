#include "core/tools/survey/subjects.hpp"

#include <fmt/format.h>

#include "core/families/hash_to_curve/hash_suites.hpp"
#include "core/tools/survey/ingredients.hpp"
#include "core/tools/survey/intersection.hpp"
#include "kernels/codecs/rlp.hpp"

namespace gpucrypt {
namespace survey {
namespace {

using Subjects = std::vector<SurveySubject>;
using Options = std::map<std::string, std::string>;
using KeyMaker = std::function<Keys(int count)>;

KeyMaker rsa(int bits) { return std::bind_front(rsa_keys, bits); }
KeyMaker on(CurveId curve) { return std::bind_front(curve_keys, curve); }
KeyMaker on(PostQuantumId id) { return std::bind_front(post_quantum_keys, id); }

SampleCall with_keys(SampleCall call, const Keys& keys) {
  call.keys["key"] = keys;
  if (keys->keys().size() > 1) call.columns["key_name"] = key_names(*keys);
  return call;
}

/// `function`, with the results of `call` as its column `to`, in place of the column `from`, if any.
SampleCall followed_by(SampleCall call, std::string function, const std::string& to,
                       const std::string& from = {}) {
  SampleValues results = call.results();
  call.columns.erase(from);
  call.columns[to] = std::move(results);
  call.function = std::move(function);
  return call;
}

/// The same call, but each item brings its public key.
SampleCall with_a_key_each(SampleCall call, const std::string& type) {
  call.columns["public_key"] = public_keys(*call.keys.at("key"));
  call.columns.erase("key_name");
  call.keys.clear();
  call.options["key_type"] = type;
  return call;
}

SampleCall encrypting(const Keys& keys, const Options& options = {}) {
  return with_keys({"rsa_encrypt", {{"plaintext", random_bytes(32)}}, options}, keys);
}

SampleCall decrypting(const SampleCall& encryption, const std::string& function = "rsa_decrypt") {
  return followed_by(encryption, function, "ciphertext", "plaintext");
}

void add_rsa_ciphers(Subjects& all) {
  const auto add = [&](const std::string& what, int bits, int count, const Options& options = {}) {
    const auto encryption = [=] { return encrypting(rsa_keys(bits, count), options); };
    all.push_back({fmt::format("rsa-encrypt RSA-{}{}", bits, what), encryption});
    all.push_back(
        {fmt::format("rsa-decrypt RSA-{}{}", bits, what), [=] { return decrypting(encryption()); }});
  };
  for (const int bits : {2048, 3072, 4096}) add("", bits, 1);
  add(", pkcs1", 2048, 1, {{"padding", "pkcs1"}});
  add(", 100 keys", 2048, kManyKeys);
  all.push_back({"rsa-encrypt RSA-2048, a key each",
                 [] { return with_a_key_each(encrypting(rsa_keys(2048, 3)), "RSA"); }});
  all.push_back({"rewrap RSA-2048 to RSA-3072", [] {
                   SampleCall call = decrypting(encrypting(rsa_keys(2048)), "rewrap");
                   call.keys["to"] = rsa_keys(3072);
                   return call;
                 }});
}

void add_hpke(Subjects& all) {
  using enum CurveId;
  const auto add = [&](const std::string& what, const KeyMaker& keys, std::size_t bytes = 32,
                       const Options& options = {}, int count = 1) {
    const auto sealing = [=] {
      return with_keys({"hpke_seal", {{"plaintext", random_bytes(bytes)}}, options}, keys(count));
    };
    all.push_back({"hpke-seal " + what, sealing});
    all.push_back({"hpke-open " + what, [=] { return decrypting(sealing(), "hpke_open"); }});
  };
  const KeyMaker x_wing = std::bind_front(post_quantum_keys, PostQuantumId::x_wing);
  for (const CurveId curve : {x25519, p256, p384}) add(std::string(name_of(curve)), on(curve));
  for (const PostQuantumId id : {PostQuantumId::ml_kem_768, PostQuantumId::ml_kem_1024})
    add(std::string(name_of(id)), std::bind_front(post_quantum_keys, id));
  add("X-Wing", x_wing);
  add("X25519, chacha20-poly1305", on(x25519), 32, {{"aead", "chacha20-poly1305"}});
  add("X25519, 100 keys", on(x25519), 32, {}, kManyKeys);
  for (const std::size_t bytes : {1500, 100'000})
    add(fmt::format("X25519, {} bytes", bytes), on(x25519), bytes);
  all.push_back({"rewrap RSA-2048 to X-Wing", [=] {
                   SampleCall call = decrypting(encrypting(rsa_keys(2048)), "rewrap");
                   call.keys["to"] = x_wing(1);
                   return call;
                 }});
}

/// Transfers of a token, of type 2. Any s goes with an r that is the x of a point, such as the generator.
SampleValues transactions() {
  const auto headed = [](rlp::Kind kind, const std::string& body) {
    Byte head[rlp::kMostHeadBytes];
    return std::string(head, rlp::write_head(kind, body.size(), head)) + body;
  };
  const auto string = std::bind_front(headed, rlp::Kind::string);
  std::vector<Byte> r(32);
  to_octets(named_curve(CurveId::secp256k1).generator.x, r);
  return each_item(
      [&, to = random_bytes(20), data = random_bytes(68), s = random_integers(255)](std::size_t i) {
        const std::string fields =
            "\1\2\3\4\5" + string(to[i]) + string("") + string(data[i]) + headed(rlp::Kind::list, "");
        return "\2" + headed(rlp::Kind::list, fields + "\1" + string(std::string(as_text(r))) + string(s[i]));
      });
}

SampleCall signing(const Keys& keys, std::size_t bytes = 32, const Options& options = {}) {
  return with_keys({"sign", {{"message", random_bytes(bytes)}}, options}, keys);
}

SampleCall verifying(const SampleCall& signature) { return followed_by(signature, "verify", "signature"); }

void add_signatures(Subjects& all) {
  using enum CurveId;
  const auto add = [&](const std::string& what, const KeyMaker& keys, std::size_t bytes = 32,
                       const Options& options = {}, int count = 1) {
    all.push_back({"sign " + what, [=] { return signing(keys(count), bytes, options); }});
    all.push_back({"verify " + what, [=] { return verifying(signing(keys(count), bytes, options)); }});
  };
  const Options schnorr = {{"scheme", "bip340"}};
  for (const int bits : {2048, 4096}) add(fmt::format("RSA-{}", bits), rsa(bits));
  add("RSA-2048, pss", rsa(2048), 32, {{"padding", "pss"}});
  for (const CurveId curve : {p256, p384, p521, secp256k1, brainpool256, ed25519})
    add(std::string(name_of(curve)), on(curve));
  add("BIP-340", on(secp256k1), 32, schnorr);
  for (const std::size_t bytes : {1500, 100'000}) {
    add(fmt::format("P-256, {} bytes", bytes), on(p256), bytes);
    add(fmt::format("Ed25519, {} bytes", bytes), on(ed25519), bytes);
    add(fmt::format("BIP-340, {} bytes", bytes), on(secp256k1), bytes, schnorr);
  }
  all.push_back({"verify RSA-2048, a key each",
                 [] { return with_a_key_each(verifying(signing(rsa_keys(2048, 3))), "RSA"); }});
  for (const CurveId curve : {p256, ed25519}) {
    const std::string name(name_of(curve));
    add(name + ", 100 keys", on(curve), 32, {}, kManyKeys);
    all.push_back({"sign " + name + ", a key each", [=] {
                     return SampleCall{"sign",
                                       {{"message", random_bytes(32)}, {"private", random_integers(250)}},
                                       {{"curve", name}}};
                   }});
    all.push_back({"verify " + name + ", a key each",
                   [=] { return with_a_key_each(verifying(signing(curve_keys(curve, kManyKeys))), name); }});
  }
  all.push_back({"recover secp256k1, transactions", [] {
                   return SampleCall{"recover",
                                     {{"transaction", transactions()}},
                                     {{"curve", "secp256k1"}, {"address", "true"}}};
                 }});
  all.push_back({"recover secp256k1, address", [] {
                   const SampleValues messages = random_bytes(32);
                   const SampleCall signature{"sign",
                                              {{"message", messages}},
                                              {{"signature_format", "recoverable"}, {"hash", "keccak256"}},
                                              {{"key", curve_keys(secp256k1)}}};
                   return SampleCall{"recover",
                                     {{"message", messages}, {"signature", signature.results()}},
                                     {{"curve", "secp256k1"}, {"address", "true"}}};
                 }});
}

void add_ml_dsa(Subjects& all) {
  using enum PostQuantumId;
  const auto add = [&](PostQuantumId id, std::string_view what, int count = 1, std::size_t bytes = 32) {
    const auto signature = [=] { return signing(post_quantum_keys(id, count), bytes); };
    all.push_back({fmt::format("sign {}{}", name_of(id), what), signature});
    all.push_back({fmt::format("verify {}{}", name_of(id), what), [=] { return verifying(signature()); }});
  };
  for (const PostQuantumId id : {ml_dsa_44, ml_dsa_65, ml_dsa_87}) add(id, "");
  add(ml_dsa_65, ", 1500 bytes", 1, 1500);
  add(ml_dsa_65, ", 100 keys", kManyKeys);
  all.push_back({"sign ML-DSA-65, deterministic, a key each", [] {
                   return SampleCall{"sign",
                                     {{"message", random_bytes(32)}, {"private", random_bytes(32)}},
                                     {{"key_type", "ML-DSA-65"}, {"deterministic", "true"}}};
                 }});
  all.push_back({"verify ML-DSA-65, a key each", [] {
                   return with_a_key_each(verifying(signing(post_quantum_keys(ml_dsa_65, kManyKeys))),
                                          "ML-DSA-65");
                 }});
}

void add_tokens(Subjects& all) {
  const auto claims_of = [](std::size_t item) {
    return fmt::format(R"({{"sub":"{}","scope":"{:.<250}","exp":253402300799}})", item, "read write");
  };
  const std::pair<std::string, KeyMaker> algorithms[] = {{"RS256", rsa(2048)},
                                                         {"ES256", on(CurveId::p256)},
                                                         {"EdDSA", on(CurveId::ed25519)},
                                                         {"ML-DSA-44", on(PostQuantumId::ml_dsa_44)}};
  for (const auto& [name, maker] : algorithms) {
    const auto minting = [claims_of, keys = maker] {
      return with_keys({"jwt_sign", {{"claims", each_item(claims_of)}}}, keys(1));
    };
    all.push_back({"jwt-sign " + name, minting});
    all.push_back(
        {"jwt-verify " + name, [=] { return followed_by(minting(), "jwt_verify", "token", "claims"); }});
  }
}

SampleCall multiplying(const std::string& curve, int bits) {
  SampleCall call{"ecmul", {{"scalar", random_integers(bits)}}, {{"curve", curve}}};
  if (curve != "ristretto255") call.options["point_format"] = "compressed";
  return call;
}

void add_multiplications(Subjects& all, const std::string& curve, int bits) {
  const auto of_points = [=] {
    SampleCall call = followed_by(multiplying(curve, bits), "ecmul", "point");
    call.columns["scalar"] = random_integers(bits);
    return call;
  };
  all.push_back({"ecmul " + curve + ", generator", [=] { return multiplying(curve, bits); }});
  all.push_back({"ecmul " + curve + ", a point each", of_points});
  all.push_back({"ecmul " + curve + ", one scalar", [=] {
                   SampleCall call = of_points();
                   call.columns.erase("scalar");
                   call.options["scalar"] = random_integer_text(bits);
                   return call;
                 }});
  if (curve != "P-256" && curve != "ristretto255") return;
  all.push_back({"ecmul " + curve + ", inverting", [=] {
                   SampleCall call = of_points();
                   call.options["invert"] = "true";
                   return call;
                 }});
}

void add_curves(Subjects& all) {
  using enum CurveId;
  for (const CurveId curve : {p256, p384, p521, secp256k1, ed25519, x25519})
    add_multiplications(all, std::string(name_of(curve)), bit_length(named_curve(curve).order) - 1);
  add_multiplications(all, "ristretto255", 252);
  all.push_back({"ecadd P-256", [] {
                   SampleCall call{"ecadd", {}, {{"curve", "P-256"}}};
                   for (const std::string term : {"1", "2"}) {
                     const SampleCall points{"ecmul", {{"scalar", random_integers(255)}}, call.options};
                     for (const std::string axis : {"x", "y"})
                       call.columns[axis + term] = points.results(axis);
                   }
                   return call;
                 }});
  for (const CurveId curve : {p256, p384, x25519}) {
    all.push_back({fmt::format("ecdh {}", name_of(curve)), [=] {
                     return with_keys({"ecdh", {{"peer", public_keys(*curve_keys(curve, kManyKeys))}}},
                                      curve_keys(curve));
                   }});
  }
  for (const HashSuite& suite : hash_suites()) {
    all.push_back(
        {fmt::format("hash-to-curve {}", suite.name), [&suite] {
           Options options = {{"suite", std::string(suite.name)}, {"scalar", random_integer_text(250)}};
           if (suite.needs_dst()) options["dst"] = "survey";
           return SampleCall{"hash_to_curve", {{"message", random_bytes(32)}}, options};
         }});
  }
}

void add_key_pairs(Subjects& all) {
  const auto add = [&](const std::string& type, const std::string& what = {}, Options options = {}) {
    options["key_type"] = type;
    SampleCall fresh{"keygen", {}, options};
    all.push_back({"keygen " + type + what, [=] { return fresh; }});
    all.push_back({"public-key " + type + what, [=] { return followed_by(fresh, "public_key", "private"); }});
  };
  for (const char* type : {"P-256", "X25519", "Ed25519", "ML-KEM-768", "X-Wing", "ML-DSA-65"}) add(type);
  add("secp256k1", ", address", {{"address", "true"}});
}

void add_kems(Subjects& all, PostQuantumId id) {
  const std::string name(name_of(id));
  const auto encapsulating = [=](int count) {
    const std::size_t seed_bytes = id == PostQuantumId::x_wing ? 64 : 32;
    return with_keys({"encapsulate", {{"seed", random_bytes(seed_bytes)}}}, post_quantum_keys(id, count));
  };
  const auto decapsulating = [=](int count) {
    return followed_by(encapsulating(count), "decapsulate", "ciphertext", "seed");
  };
  all.push_back({"encapsulate " + name, std::bind_front(encapsulating, 1)});
  all.push_back({"decapsulate " + name, std::bind_front(decapsulating, 1)});
  if (id != PostQuantumId::ml_kem_768 && id != PostQuantumId::x_wing) return;

  all.push_back({"decapsulate " + name + ", 100 keys", std::bind_front(decapsulating, kManyKeys)});
  all.push_back({"encapsulate " + name + ", a key each",
                 [=] { return with_a_key_each(encapsulating(kManyKeys), name); }});
  all.push_back({"decapsulate " + name + ", a key each", [=] {
                   const SampleCall call = decapsulating(kManyKeys);
                   const SampleValues seeds =
                       each_item([&keys = call.keys.at("key")->keys()](std::size_t item) {
                         return std::string(as_text(keys[item % keys.size()].post_quantum_private().seed));
                       });
                   return SampleCall{"decapsulate",
                                     {{"ciphertext", call.columns.at("ciphertext")}, {"private", seeds}},
                                     {{"key_type", name}}};
                 }});
}

/// The operands in `shared` are options, and the others columns.
void add_arithmetic(Subjects& all, std::string label, const std::string& function,
                    const std::map<std::string, int>& own, const std::map<std::string, int>& shared = {}) {
  all.push_back({std::move(label), [=] {
                   SampleCall call{function};
                   for (const auto& [name, bits] : own) call.columns[name] = random_integers(bits);
                   for (const auto& [name, bits] : shared) call.options[name] = random_integer_text(bits);
                   return call;
                 }});
}

void add_integers(Subjects& all) {
  for (const int bits : {1024, 2048, 4096})
    add_arithmetic(all, fmt::format("modexp {} bits", bits), "modexp", {{"base", bits}, {"exponent", bits}},
                   {{"modulus", bits}});
  add_arithmetic(all, "modexp 2048 bits, a modulus each", "modexp",
                 {{"base", 2048}, {"exponent", 2048}, {"modulus", 2048}});
  add_arithmetic(all, "modexp 2048 bits, one base", "modexp", {{"exponent", 2048}},
                 {{"base", 2048}, {"modulus", 2048}});
  add_arithmetic(all, "modexp 2048 bits, a short exponent", "modexp", {{"base", 2048}},
                 {{"exponent", 17}, {"modulus", 2048}});
  add_arithmetic(all, "bigint mul 8192 bits", "bigint_mul", {{"a", 8192}, {"b", 8192}});
  add_arithmetic(all, "bigint modmul 2048 bits", "bigint_modmul", {{"a", 2047}, {"b", 2047}},
                 {{"modulus", 2048}});
}

void add_paillier(Subjects& all, int bits) {
  const auto encryption = [=](bool is_private) {
    return with_keys({"paillier_encrypt", {{"value", random_integers(32)}}}, paillier_key(bits, is_private));
  };
  const auto add = [&](std::string_view operation, std::string_view what, std::function<SampleCall()> make) {
    all.push_back({fmt::format("paillier {} Paillier-{}{}", operation, bits, what), std::move(make)});
  };
  add("encrypt", "", [=] { return encryption(false); });
  add("encrypt", ", private key", [=] { return encryption(true); });
  add("decrypt", "",
      [=] { return followed_by(encryption(true), "paillier_decrypt", "ciphertext", "value"); });
  add("sum", "", [=] { return followed_by(encryption(true), "paillier_sum", "ciphertexts", "value"); });
  for (const std::string factor : {"1000003", "-1000003"}) {
    add("mul", ", intermediate, by " + factor, [=] {
      SampleCall call = followed_by(encryption(true), "paillier_mul", "ciphertext", "value");
      call.options = {{"intermediate", "true"}, {"value", factor}};
      return call;
    });
  }
}

}  // namespace
}  // namespace survey

std::vector<SurveySubject> survey_subjects() {
  using namespace survey;
  Subjects all;
  add_rsa_ciphers(all);
  add_hpke(all);
  add_signatures(all);
  add_ml_dsa(all);
  add_tokens(all);
  add_curves(all);
  add_key_pairs(all);
  for (const PostQuantumType& type : kPostQuantumTypes) {
    if (!type.signs()) add_kems(all, type.id);
  }
  all.push_back({"psi, both parties", [] { return SampleCall{.steps = intersect}; }});
  add_integers(all);
  for (const int bits : {2048, 3072}) add_paillier(all, bits);
  return all;
}

}  // namespace gpucrypt
