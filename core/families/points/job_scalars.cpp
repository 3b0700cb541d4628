#include "core/families/points/job_scalars.hpp"

#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "kernels/curve/numbers.hpp"

namespace gpucrypt {
namespace {

/// `SecretScalars::invert` hides a scalar behind a random one, which must not turn out to be zero.
constexpr int kLeastOrderBits = 64;

constexpr std::string_view kHasNoInverse = "a multiple of the order, so it has no inverse";

}  // namespace

std::vector<Option> job_scalar_options() {
  std::vector<Option> options = joined({{{.name = "scalar",
                                          .kind = Option::Kind::integer,
                                          .help = "One secret scalar for all records; never clamped",
                                          .placeholder = "N|@FILE",
                                          .secret = true}},
                                        key_options()});
  std::ranges::find(options, "key", &Option::name)->help =
      "In place of --scalar, that of a private key; clamped for X25519";
  return options;
}

std::optional<Key> chosen_scalar_key(const Arguments& arguments, std::string_view curve) {
  if (!arguments.has("key")) return std::nullopt;
  if (ristretto::is_named(curve))
    throw JobError("ristretto255 has no key files for --key; give its secret as --scalar @FILE");
  if (arguments.has("scalar")) throw JobError("--scalar and --key both give the job's scalar; keep one");
  const KeyRing ring = arguments.keys().for_purpose(KeyPurpose::agree);
  try {
    const Key& key = ring.keys()[ring.index_for(std::nullopt)];
    if (key.curve_private().curve == CurveId::ed25519) key.refuse("one for key agreement, or --scalar");
    return key;
  } catch (const ItemError&) {
    throw JobError(fmt::format("--key names {} keys, but a job has only one scalar", ring.keys().size()));
  }
}

JobScalars::JobScalars(const Arguments& arguments, const std::optional<Key>& key, const Curve& curve)
    : order_(curve.order),
      inverts_(arguments.has("invert")),
      secrecy_(key ? Secrecy::private_key : Secrecy::operands),
      source_(ScalarSource::of_each_item(curve)) {
  if (key && !key->is_on(curve.id)) key->refuse("a key on " + curve.name);
  if (inverts_) require_inverses(curve);
  if (key && curve.takes_twist()) {
    source_ = ScalarSource::clamped(key->curve_private().private_key);
    return;
  }
  std::optional<Integer> scalar = key ? from_octets(key->curve_private().private_key)
                                      : arguments.integer("scalar", EcMulProblem::kMaxScalarBits);
  if (!scalar) return;
  if (inverts_ && *scalar % order_ == 0) throw JobError(fmt::format("--scalar is {}", kHasNoInverse));
  source_ = ScalarSource::of_job(curve, inverts_ ? inverse(*scalar, order_) : *scalar);
}

void JobScalars::require_inverses(const Curve& curve) const {
  if (curve.takes_twist())
    throw JobError("--invert cannot serve X25519, whose points may be on the twist and have another order");
  const int bits = bit_length(order_);
  if (bits < kLeastOrderBits || bits > kMaxFieldBits || !is_prime(order_)) {
    throw JobError(fmt::format(R"(--invert needs a curve whose "order" is a prime of {} to {} bits)",
                               kLeastOrderBits, kMaxFieldBits));
  }
}

std::string JobScalars::identity() const {
  return source_.is_shared() ? " times " + from_little_endian(source_.shared()).get_str(16) : "";
}

void ScalarReader::refuse_second_scalar() {
  throw ItemError(ErrorCode::bad_record, "scalar: the job has one for all records, so this one may not");
}

SecretScalars& ScalarReader::modulo_order() {
  return modulo_order_ ? *modulo_order_ : modulo_order_.emplace(job_.order_);
}

ByteView ScalarReader::reduce(ByteView scalar) {
  last_ = modulo_order().reduce(scalar);
  return last_.little_endian(byte_length(job_.order_));
}

void ScalarReader::preview(const Items& strip) {
  if (!job_.inverts_ || job_.source_.is_shared() || strip.size() == 0) return;
  if (!inversion_) inversion_.emplace(job_.order_);
  reduced_.resize(strip.size());
  for (std::size_t i = 0; i < strip.size(); ++i) {
    const bool is_given = strip.failure(i) == nullptr && strip[i].can_read(field_);
    reduced_[i] = is_given ? modulo_order().reduce(strip[i].bytes(field_)) : SecretScalar{};
    has_inverse_[i] = reduced_[i] != SecretScalar{};
    if (!has_inverse_[i]) reduced_[i] = {{1}};
  }
  if (!inversion_->invert(reduced_, inverses_))
    throw JobError("an inverse failed its check; the hardware may be faulty");
}

ByteView ScalarReader::inverse_of(const Item& item) const {
  if (!has_inverse_[item.index()])
    throw ItemError(ErrorCode::not_invertible, fmt::format("scalar: {}", kHasNoInverse));
  return inverses_[item.index()].little_endian(byte_length(job_.order_));
}

}  // namespace gpucrypt
