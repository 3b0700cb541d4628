#include "core/families/signatures/bip340/host.hpp"

#include <openssl/crypto.h>
#include <secp256k1_schnorrsig.h>

#include <stdexcept>

#include "core/parameters/curves/libsecp256k1.hpp"

namespace gpucrypt::bip340 {
namespace {

int nonce_twice(Byte* nonce, const Byte* message, std::size_t size, const Byte* key, const Byte* public_key,
                const Byte* tag, std::size_t tag_size, void* aux) {
  const auto derive = [&](Byte* into) {
    return secp256k1_nonce_function_bip340(into, message, size, key, public_key, tag, tag_size, aux) == 1;
  };
  std::array<Byte, 32> again;
  const bool same =
      derive(nonce) && derive(again.data()) && CRYPTO_memcmp(nonce, again.data(), again.size()) == 0;
  wipe(again);
  return same ? 1 : 0;
}

}  // namespace

std::optional<MessageVerifier> MessageVerifier::of(ByteView public_key) {
  secp256k1_xonly_pubkey key;
  if (secp256k1_xonly_pubkey_parse(secp256k1_context_static, &key, public_key.data()) != 1)
    return std::nullopt;
  return MessageVerifier(key);
}

bool MessageVerifier::verify(ByteView message, ByteView signature) const {
  return secp256k1_schnorrsig_verify(secp256k1_context_static, signature.data(), message.data(),
                                     message.size(), &key_) == 1;
}

MessageSigner::MessageSigner(ByteView private_key) {
  if (secp256k1_keypair_create(libsecp256k1::signing_context(), &pair_, private_key.data()) != 1)
    throw std::logic_error("a private key of secp256k1 is out of range");
}

bool MessageSigner::sign(ByteView message, ByteView aux, bool checked, ByteSpan signature) const {
  const secp256k1_context* const context = libsecp256k1::signing_context();
  secp256k1_schnorrsig_extraparams nonces = SECP256K1_SCHNORRSIG_EXTRAPARAMS_INIT;
  nonces.noncefp = checked ? nonce_twice : secp256k1_nonce_function_bip340;
  nonces.ndata = const_cast<Byte*>(aux.data());
  if (secp256k1_schnorrsig_sign_custom(context, signature.data(), message.data(), message.size(), &pair_,
                                       &nonces) != 1) {
    return false;
  }
  secp256k1_xonly_pubkey key;
  return !checked || (secp256k1_keypair_xonly_pub(context, &key, nullptr, &pair_) == 1 &&
                      MessageVerifier(key).verify(message, signature));
}

}  // namespace gpucrypt::bip340
