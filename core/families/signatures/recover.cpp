// recover: the public keys, or Ethereum addresses, that made ECDSA signatures.
#include <fmt/format.h>

#include "core/families/signatures/commands.hpp"
#include "core/families/signatures/ecdsa/recovery_problem.hpp"
#include "core/families/signatures/ecdsa/recovery_scheme.hpp"
#include "core/families/signatures/fields.hpp"
#include "kernels/curve/numbers.hpp"

namespace gpucrypt {
namespace {

constexpr Field signature_part(int index, std::string_view name) {
  return {kSlotAfterSubject + 1 + index, name, Type::integer, Field::Role::needed, 1024};
}

constexpr Field kRecoverableField{kSlotAfterSubject, "signature", Type::bytes, Field::Role::main};
constexpr Field kRField = signature_part(0, "r");
constexpr Field kSField = signature_part(1, "s");
constexpr Field kVField = signature_part(2, "v");
constexpr ResultField kRecoveredKeyResult{"public_key", Type::bytes};
constexpr ResultField kAddressResult{"address", Type::text};
constexpr ResultField kAddressBytesResult{"address", Type::bytes, RecoveryProblem::kAddressBytes};

enum class Recovered { uncompressed, compressed, address_text, address_bytes };

[[noreturn]] void refuse_signature(std::string_view message) {
  throw ItemError(ErrorCode::bad_signature, std::string(message));
}

[[noreturn]] void refuse_range() {
  refuse_signature("signature: r or s is zero, or not below the curve's order");
}

/// EIP-155 has v = 35 + 2 chain + parity, for a chain of any size.
Byte parity_in(LimbView v, std::string_view subject) {
  const Limb low = v.empty() ? 0 : v.front();
  if (v.size() > 1 || low >= 35) return ~low & 1;
  if (const std::optional<Byte> parity = parity_of(low)) return *parity;
  refuse_signature(fmt::format("{} not 0, 1, 27, 28, or 35 and up", subject));
}

class Recover final : public StatelessOperation {
 public:
  Recover(const Curve& curve, const SignatureOptions& options, Recovered recovered, bool is_compact)
      : options_(options),
        is_compact_(is_compact),
        recovered_(recovered),
        problem_(curve, recovered == Recovered::address_text || recovered == Recovered::address_bytes
                            ? RecoveryProblem::Output::address
                            : RecoveryProblem::Output::coordinates) {}

  std::vector<ResultField> results() const override {
    if (recovered_ == Recovered::address_text) return {kAddressResult};
    if (recovered_ == Recovered::address_bytes) return {kAddressBytesResult};
    return {kRecoveredKeyResult.of_width(key_bytes())};
  }
  std::size_t main_width() const override { return 2 * problem_.order_bytes() + (is_compact_ ? 0 : 1); }
  Secrecy secrecy() const override { return Secrecy::none; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&problem_}; }
  /// --hash alone does not tell, since its default depends on --address.
  std::string identity() const override {
    return options_.hash_is_named || !problem_.gives_address() ? "" : "keccak256";
  }

  void pack(const Item& item, Packer& packer) const override {
    const ByteSpan input = packer.add_item(problem_);
    const bool in_parts = item.has(kRField) || item.has(kSField) || item.has(kVField);
    in_parts ? pack_parts(item, input) : pack_whole(item.bytes(kRecoverableField), input);
    if (options_.scheme.low_s) require_low(problem_.number_of(input, 2));
    problem_.put_digest(subject_of(item, options_).digest().view(), input);
  }

  void finish(const Outcome& outcome, Answers& answers) const override {
    if (outcome.status == point_status::out_of_range) refuse_range();
    if (outcome.status == point_status::off_curve)
      refuse_signature("signature: r is not the x of a point of " + problem_.name());
    if (outcome.status != Status::ok) refuse_signature("signature: its key would be the point at infinity");

    if (recovered_ == Recovered::address_bytes)
      return answers.set(0, RecoveryProblem::address_of(outcome.output));
    if (recovered_ == Recovered::address_text) {
      Buffer& text = answers.build(0);
      text.append("0x");
      return text.append(RecoveryProblem::address_digits_of(outcome.output));
    }
    problem_.layout().exchange(outcome.output, recovered_ == Recovered::compressed,
                               answers.add(0, key_bytes()));
  }

 private:
  std::size_t key_bytes() const {
    return problem_.layout().exchanged_bytes(recovered_ == Recovered::compressed);
  }

  void pack_whole(ByteView signature, ByteSpan input) const {
    const std::size_t r_and_s = 2 * problem_.order_bytes();
    if (signature.size() == r_and_s && problem_.curve().id == CurveId::secp256k1)
      return pack_compact(signature, input);
    if (signature.size() != r_and_s + 1) {
      throw ItemError(ErrorCode::bad_length,
                      fmt::format("signature: has {} bytes, but r, s and v on {} have {}", signature.size(),
                                  problem_.name(), r_and_s + 1));
    }
    const Limb v = signature.back();
    problem_.put_signature(signature.first(signature.size() - 1),
                           parity_in({&v, 1}, "signature: its last byte is"), input);
  }

  /// A plain r and s look the same, and would give a wrong key half of the time.
  void pack_compact(ByteView signature, ByteSpan input) const {
    if (!is_compact_) {
      throw ItemError(ErrorCode::bad_length,
                      "signature: has 64 bytes, so it lacks its v or is compact as in EIP-2098; for those "
                      "give --signature-format eip2098");
    }
    problem_.put_signature(signature, signature[problem_.order_bytes()] >> 7, input);
    problem_.number_of(input, 2)[problem_.order_bytes() - 1] &= 0x7F;
  }

  void pack_parts(const Item& item, ByteSpan input) const {
    const ByteView r = bytes_of(item.integer(kRField));
    const ByteView s = bytes_of(item.integer(kSField));
    problem_.v_of(input) = parity_in(item.integer(kVField), "v:");
    if (std::max(r.size(), s.size()) > problem_.number_bytes()) refuse_range();
    copy_to(r, problem_.number_of(input, 1).data());
    copy_to(s, problem_.number_of(input, 2).data());
  }

  void require_low(ByteView s) const {
    std::array<Byte, kMaxFieldBits / 8> big_endian;
    copy_reversed(s.first(problem_.order_bytes()), big_endian.data());
    if (problem_.is_high({big_endian.data(), problem_.order_bytes()}))
      refuse_signature("signature: s is above half the order, which --low-s refuses");
  }

  SignatureOptions options_;
  bool is_compact_;  ///< A signature may be EIP-2098's, whose v is the top bit of s.
  Recovered recovered_;
  RecoveryProblem problem_;
};

Recovered read_recovered(const Arguments& arguments, const Curve& curve) {
  if (!arguments.has("address"))
    return arguments.text("point-format") == "compressed" ? Recovered::compressed : Recovered::uncompressed;
  if (curve.id != CurveId::secp256k1) throw JobError("--address needs --curve secp256k1");
  if (arguments.has("point-format"))
    throw JobError("--point-format is for public keys, and not for --address");
  return arguments.wants(kAddressResult) ? Recovered::address_text : Recovered::address_bytes;
}

std::unique_ptr<Operation> make_recover(const Arguments& arguments) {
  if (!arguments.has("curve")) throw JobError("--curve is needed: secp256k1, or another curve of ECDSA");
  const Curve& curve = named_curve(arguments.text("curve"));
  if (!has_ecdsa(curve))
    throw JobError(curve.name + " has no ECDSA signatures; use secp256k1 or another named Weierstrass curve");
  const bool is_compact = arguments.text("signature-format") == "eip2098";
  if (is_compact && curve.id != CurveId::secp256k1)
    throw JobError("--signature-format eip2098 needs --curve secp256k1");
  const Hash hash =
      arguments.has("address") && !arguments.has("hash") ? Hash::keccak256 : read_hash(arguments);
  const SignatureOptions options{.scheme = {.hash = hash, .low_s = arguments.has("low-s")},
                                 .hash_is_named = arguments.has("hash"),
                                 .takes_files = false};
  return std::make_unique<Recover>(curve, options, read_recovered(arguments, curve), is_compact);
}

}  // namespace

BatchCommand recover_command() {
  Schema schema = fileless_subject_schema();
  schema.fields.insert(schema.fields.begin(), {kRecoverableField, kRField, kSField, kVField});
  for (const Field& part : {kRField, kSField, kVField})
    schema.exclusive.emplace_back(kRecoverableField, part);
  return {
      .name = "recover",
      .summary = "Recover the public keys or Ethereum addresses that made ECDSA signatures",
      .details =
          "A record has a signature, or the integers r, s and v; and one of message, text and digest.\n"
          "Other bytes than were signed give another key, not an error. A transaction's hash is not what was "
          "signed.",
      .example =
          "gpucrypt recover --curve secp256k1 --encoding hex --address signed.csv --field "
          "digest=signing_hash",
      .schema = schema,
      .results = {kRecoveredKeyResult, kAddressResult},
      .binary_results = {kRecoveredKeyResult, kAddressBytesResult},
      .options = {{.name = "curve",
                   .kind = Option::Kind::value,
                   .help = "secp256k1, or another curve of ECDSA",
                   .placeholder = "NAME"},
                  {.name = "hash",
                   .kind = Option::Kind::value,
                   .help =
                       "sha1, sha224, sha256, sha384, sha512 or keccak256, which --address makes the default",
                   .placeholder = "HASH",
                   .fallback = "sha256"},
                  {.name = "address",
                   .kind = Option::Kind::flag,
                   .help = "Give the Ethereum address in place of the key"},
                  {.name = "signature-format",
                   .kind = Option::Kind::value,
                   .help = "r, s and v; eip2098 also takes 64 bytes, with v as the top bit of s",
                   .choices = {"recoverable", "eip2098"},
                   .fallback = "recoverable"},
                  low_s_option(),
                  {.name = "point-format",
                   .kind = Option::Kind::value,
                   .help = "The public key's form in SEC1",
                   .choices = {"uncompressed", "compressed"},
                   .fallback = "uncompressed"}},
      .make_operation = make_recover};
}

}  // namespace gpucrypt
