#include "core/families/hpke/library.hpp"

namespace gpucrypt::hpke {
namespace {

using openssl::check;

std::vector<Byte> suite_id_of(std::string_view name, std::initializer_list<std::uint16_t> numbers) {
  std::vector<Byte> id(name.begin(), name.end());
  for (const std::uint16_t number : numbers)
    id.insert(id.end(), {static_cast<Byte>(number >> 8), static_cast<Byte>(number)});
  return id;
}

class OpensslRoutine final : public ItemRoutine {
 public:
  explicit OpensslRoutine(const CipherProblem& problem) : problem_(problem), cipher_(problem.suite()) {}

  Status run(ByteView input, ByteSpan output) override {
    const MessageContext context = context_in(problem_.suite(), input);
    if (problem_.direction() == AeadDirection::seal) {
      cipher_.seal(context, Layout::message(input), output.data(), output.last(kAeadTagBytes).data());
      return Status::ok;
    }
    const bool is_right =
        cipher_.open(context, Layout::message(input), Layout::particulars(input).tag, output.data());
    return is_right ? Status::ok : kForged;
  }

 private:
  const CipherProblem& problem_;
  HostCipher cipher_;
};

}  // namespace

MessageContext context_in(const Suite& suite, ByteView input) {
  const Particulars& particulars = Layout::particulars(input);
  return {input.first(suite.kem.secret_bytes),
          {particulars.kem_context, suite.kem.context_bytes()},
          {particulars.info_hash, digest_size(suite.kdf.hash)},
          Layout::aad(input)};
}

Hmac& HostCipher::Domain::add_label(Hmac& hmac, std::string_view label) const {
  return hmac.update(as_bytes("HPKE-v1")).update(suite_id).update(as_bytes(label));
}

Digest HostCipher::Domain::extract(ByteView salt, std::string_view label, ByteView material) const {
  Hmac hmac(hash, salt);
  return add_label(hmac, label).update(material).finish();
}

Digest HostCipher::Domain::expand(Hmac keyed, std::string_view label, std::initializer_list<ByteView> info,
                                  std::size_t size) const {
  const Byte length[] = {0, static_cast<Byte>(size)};
  const Byte first_block[] = {1};
  add_label(keyed.update(length), label);
  for (const ByteView part : info) keyed.update(part);
  Digest block = keyed.update(first_block).finish();
  block.size = size;
  return block;
}

HostCipher::HostCipher(const Suite& suite)
    : suite_(suite),
      of_kem_{suite.kem.dh_hash, suite_id_of("KEM", {suite.kem.id})},
      of_suite_{suite.kdf.hash, suite_id_of("HPKE", {suite.kem.id, suite.kdf.id, suite.aead.id})},
      psk_id_hash_(of_suite_.extract({}, "psk_id_hash", {})),
      cipher_(check(EVP_CIPHER_CTX_new(), "start a cipher")) {
  const openssl::Owned<EVP_CIPHER, EVP_CIPHER_free> aead(
      check(EVP_CIPHER_fetch(nullptr, std::string(suite.aead.name).c_str(), nullptr), "find a cipher"));
  check(EVP_EncryptInit_ex2(cipher_.get(), aead.get(), nullptr, nullptr, nullptr), "start a cipher");
}

void HostCipher::start(const MessageContext& context, AeadDirection direction) {
  ByteView shared = context.secret;
  Digest of_dh;
  if (suite_.kem.is_dh) {
    const Hmac prk(of_kem_.hash, of_kem_.extract({}, "eae_prk", context.secret).view());
    of_dh = of_kem_.expand(prk, "shared_secret", {context.kem_context}, suite_.kem.secret_bytes);
    shared = of_dh.view();
  }
  const Hmac secret(of_suite_.hash, of_suite_.extract(shared, "secret", {}).view());
  const Byte base_mode[] = {0};
  const std::initializer_list<ByteView> info = {base_mode, psk_id_hash_.view(), context.info_hash};
  const Digest key = of_suite_.expand(secret, "key", info, suite_.aead.key_bytes);
  const Digest nonce = of_suite_.expand(secret, "base_nonce", info, kAeadNonceBytes);
  check(EVP_CipherInit_ex2(cipher_.get(), nullptr, key.bytes.data(), nonce.bytes.data(),
                           direction == AeadDirection::seal ? 1 : 0, nullptr),
        "start a cipher");
  update(context.aad, nullptr);
}

void HostCipher::update(ByteView given, Byte* result) {
  int written = 0;
  if (given.empty()) return;
  check(EVP_CipherUpdate(cipher_.get(), result, &written, given.data(), static_cast<int>(given.size())),
        "run a cipher");
}

void HostCipher::seal(const MessageContext& context, ByteView plaintext, Byte* sealed, Byte* tag) {
  start(context, AeadDirection::seal);
  update(plaintext, sealed);
  int written = 0;
  check(EVP_CipherFinal_ex(cipher_.get(), tag, &written), "run a cipher");
  check(EVP_CIPHER_CTX_ctrl(cipher_.get(), EVP_CTRL_AEAD_GET_TAG, kAeadTagBytes, tag), "run a cipher");
}

bool HostCipher::open(const MessageContext& context, ByteView sealed, ByteView tag, Byte* plaintext) {
  start(context, AeadDirection::open);
  update(sealed, plaintext);
  Byte expected[kAeadTagBytes];
  copy_to(tag, expected);
  check(EVP_CIPHER_CTX_ctrl(cipher_.get(), EVP_CTRL_AEAD_SET_TAG, kAeadTagBytes, expected), "run a cipher");
  int written = 0;
  if (EVP_CipherFinal_ex(cipher_.get(), expected, &written) > 0) return true;
  fill_with({plaintext, sealed.size()}, 0);
  return false;
}

std::unique_ptr<Routine> make_openssl_routine(const Problem& problem) {
  return std::make_unique<OpensslRoutine>(static_cast<const CipherProblem&>(problem));
}

}  // namespace gpucrypt::hpke
