#include "core/families/points/job_scalars.hpp"

#include <fmt/format.h>

#include "core/command/key_options.hpp"
#include "core/parameters/curves/batch_inversion.hpp"
#include "kernels/curve/numbers.hpp"

namespace gpucrypt {
namespace {

/// `SecretScalars::invert` hides a scalar behind a random one, which must not turn out to be zero.
constexpr int kLeastOrderBits = 64;

constexpr std::string_view kHasNoInverse = "a multiple of the order, so it has no inverse";

/// So many share an inversion.
constexpr std::size_t kInvertedTogether = 512;

SecretScalar reduced(const Number& scalar, SecretScalars& modulo_order) {
  alignas(8) std::array<Byte, EcMulProblem::kMaxScalarBits / 8> bytes{};
  scalar.copy_to(bytes);
  const SecretScalar residue = modulo_order.reduce(
      ByteView(bytes).first(std::min<std::size_t>(kLimbBytes * scalar.limbs(), bytes.size())));
  wipe(bytes);
  return residue;
}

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

Column JobScalars::of_items(Block& block, const Field& field, Long long_ones) const {
  if (!block.has(field)) return block.column(field);
  if (source_.is_shared()) {
    block.for_each_record([&](const Record& record) {
      if (record.gives(field))
        throw ItemError(ErrorCode::bad_record,
                        "scalar: the job has one for all records, so this one may not");
    });
    return {};
  }
  if (inverts_) return inverses(block, field);

  const std::size_t usual_bytes = source_.bits() / 8;
  if (long_ones == Long::kept || block.items()[field].width <= usual_bytes) return block.column(field);
  SecretScalars modulo_order(order_);
  ColumnBuilder& scalars = block.builder();
  block.for_each_record([&](const Record& record) {
    if (!record.has(field)) return;
    const Number scalar = record.integer(field);
    const ByteSpan room = scalars.add(record.index, usual_bytes);
    fill_with(room, 0);
    scalar.fits(usual_bytes)
        ? scalar.copy_to(room)
        : little_endian(reduced(scalar, modulo_order).little_endian(usual_bytes)).copy_to(room);
  });
  return block.column(field, scalars);
}

Column JobScalars::inverses(Block& block, const Field& field) const {
  SecretScalars modulo_order(order_);
  BatchInversion inversion(order_);
  ColumnBuilder& column = block.builder();
  std::vector<std::size_t> items;
  std::vector<SecretScalar> scalars;
  std::vector<SecretScalar> inverted;
  const auto invert = [&] {
    if (!items.empty() && !inversion.invert(scalars, inverted))
      throw JobError("an inverse failed its check; the hardware may be faulty");
    for (std::size_t i = 0; i < items.size(); ++i)
      column.set(items[i], inverted[i].little_endian(byte_length(order_)));
    items.clear();
    scalars.clear();
  };

  block.for_each_record([&](const Record& record) {
    const SecretScalar scalar = reduced(record.integer(field), modulo_order);
    if (scalar == SecretScalar{})
      throw ItemError(ErrorCode::not_invertible, fmt::format("scalar: {}", kHasNoInverse));
    items.push_back(record.index);
    scalars.push_back(scalar);
    if (items.size() == kInvertedTogether) invert();
  });
  invert();
  return block.column(field, column);
}

}  // namespace gpucrypt
