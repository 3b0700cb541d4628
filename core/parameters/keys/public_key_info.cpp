#include "core/parameters/keys/public_key_info.hpp"

#include <fmt/format.h>
#include <openssl/objects.h>

#include "core/parameters/keys/der.hpp"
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

}  // namespace gpucrypt
