#include "core/parameters/keys/public_key_info.hpp"

#include <fmt/format.h>
#include <openssl/objects.h>

#include "core/parameters/keys/der.hpp"
#include "core/parameters/keys/rsa_key.hpp"
#include "core/plumbing/support/error.hpp"

namespace gpucrypt {
namespace {

[[noreturn]] void refuse_other_key(const Der& name, const Curve& curve, std::string_view field) {
  if (name.tag != Der::object_id) {
    throw ItemError(ErrorCode::bad_point,
                    fmt::format("{}: the key does not name its curve; export it with a named curve", field));
  }
  const int nid = name.nid();
  const Curve* other = nid == NID_undef ? nullptr : find_named_curve(OBJ_nid2sn(nid));
  throw ItemError(ErrorCode::bad_point,
                  fmt::format("{}: the key is for {}, not for {}", field,
                              other != nullptr ? other->name : name.name(), curve.name));
}

/// Absent unless the value fills `bytes`, and is a SEQUENCE of just two others with these tags.
Der pair_in(ByteView bytes, Byte first, Byte second) {
  const Der pair = Der::first_of(bytes);
  const bool fits = pair.whole.size() == bytes.size() && pair.starts_with({first, second}) &&
                    pair[0].whole.size() + pair[1].whole.size() == pair.contents.size();
  return fits ? pair : Der{};
}

/// Empty for zero, and for a negative INTEGER.
ByteView positive_number(const Der& integer) {
  ByteView digits = integer.contents;
  if (!digits.empty() && digits[0] >= 0x80) return {};
  while (!digits.empty() && digits[0] == 0) digits = digits.subspan(1);
  return digits;
}

}  // namespace

ByteView unwrap_point(ByteView bytes, const Curve& curve, std::string_view field) {
  // No SEC1 point starts like a SEQUENCE. A bare key of RFC 7748 or 8032 may, but it is shorter.
  constexpr std::size_t kBareKeyBytes = 32;
  if (bytes.size() <= kBareKeyBytes || bytes[0] != Der::sequence || curve.nid == NID_undef) return bytes;
  const Der info = Der::first_of(bytes);
  const Der algorithm = info[0];
  const Der key = info[1];
  const ByteView point = key.bits();
  const bool ends_with_point = !point.empty() && &point.back() == &bytes.back();
  if (algorithm.tag != Der::sequence || !ends_with_point) return bytes;
  const Der kind = algorithm[0];
  const Der name = kind.is(NID_X9_62_id_ecPublicKey) ? algorithm[1] : kind;
  if (!name.is(curve.nid)) refuse_other_key(name, curve, field);
  return point;
}

RsaKeyView unwrap_rsa_key(ByteView bytes, std::string_view field) {
  const auto require = [&](bool holds, ErrorCode code, std::string_view fault) {
    if (!holds) throw ItemError(code, fmt::format("{}: {}", field, fault));
  };
  if (const Der info = pair_in(bytes, Der::sequence, Der::bit_string)) {
    const Der kind = info[0][0];
    if (!kind.is(NID_rsaEncryption)) {
      require(!kind.is(NID_rsassaPss), ErrorCode::bad_record, "the key is bound to PSS; give it with --key");
      throw ItemError(ErrorCode::bad_record, fmt::format("{}: a key of another type than RSA", field));
    }
    bytes = info[1].bits();
  }
  const Der numbers = pair_in(bytes, Der::integer, Der::integer);
  require(static_cast<bool>(numbers), ErrorCode::bad_record, "not an RSA public key in DER");

  const RsaKeyView key{positive_number(numbers[0]), positive_number(numbers[1])};
  const auto is_odd = [](ByteView number) { return !number.empty() && number.back() % 2 == 1; };
  require(is_odd(key.n), ErrorCode::out_of_range, "the modulus is not odd and positive");
  require(is_odd(key.e) && (key.e.size() > 1 || key.e[0] > 1), ErrorCode::out_of_range,
          "the exponent is not odd and at least 3");
  require(key.e.size() <= RsaKeyView::kMostExponentBytes, ErrorCode::limit_exceeded,
          "the exponent has more than 256 bits");
  if (key.bits() >= kMinRsaBits && key.bits() <= kMaxRsaBits) return key;
  throw ItemError(ErrorCode::out_of_range, fmt::format("{}: RSA-{}, where {} to {} bits are taken", field,
                                                       key.bits(), kMinRsaBits, kMaxRsaBits));
}

}  // namespace gpucrypt
