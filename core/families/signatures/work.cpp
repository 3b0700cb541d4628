#include "core/families/signatures/work.hpp"
#include "kernels/codecs/copying.hpp"

namespace gpucrypt {
namespace {

/// A signature that left them out would not cover what the record says.
void refuse_context_and_mu(const Record& record, Subject::Kind kind) {
  if (kind == Subject::Kind::mu)
    throw ItemError(ErrorCode::bad_record, "mu: only ML-DSA takes one; give message, text, file or digest");
  if (record.gives(kContextField) && record.size(kContextField) != 0)
    throw ItemError(ErrorCode::bad_record,
                    "context: only ML-DSA takes one; give --field context= to leave it out");
}

/// On the CPU they take the same way, so that `auto` sees what a GPU would save. On a GPU, items of different
/// keys would each take a tile of long inputs.
bool takes_long_messages(const Block& block) {
  constexpr std::size_t kMany = 64;  // A core does 30 to 90 in the time that a GPU takes over one.
  if (block.has(kKeyField)) return false;
  if (!block.is_on_gpu()) return true;
  std::size_t count = 0;
  for (const Column& messages : messages_in(block.items())) {
    for (std::size_t item = 0; messages.width > kShortMessageBytes && item < block.size(); ++item)
      count +=
          messages[item].size() > kShortMessageBytes && messages[item].size() <= kLongMessageBytes ? 1 : 0;
  }
  return count >= kMany;
}

}  // namespace

SignatureWork::SignatureWork(Block& block)
    : block_(block),
      longest_on_device_(takes_long_messages(block) ? kLongMessageBytes : kShortMessageBytes),
      by_host_{block.builder(), block.builder(), block.builder(), block.builder()} {}

Variant SignatureWork::variant_for(const Party& party, Subject::Kind kind, std::size_t size,
                                   Hash hash) const {
  if (kind == Subject::Kind::message && size > longest_on_device_) return kByHost;
  return party.variant_for(kind, size, hash);
}

bool SignatureWork::are_alike(const Party& party, const SignatureOptions& options) const {
  const auto variant = [&](std::size_t size) {
    return variant_for(party, Subject::Kind::message, size, options.scheme.hash);
  };
  const auto goes_one_way = [&](const Column& messages) {
    return variant(messages.width) != kByHost &&
           (!messages.varies() || variant(messages.width) == variant(0));
  };
  const auto [messages, texts] = messages_in(block_.items());
  if (block_.has(kContextField) && !party.takes_contexts()) return false;
  return !names_files(block_.items()) && goes_one_way(messages) && goes_one_way(texts);
}

Way SignatureWork::way_of(const Record& record, std::size_t number, const Party& party,
                          const SignatureOptions& options, const std::function<OwnFields()>& own_fields) {
  const auto [kind, field] = subject_field(record, options);
  if (!party.takes_contexts()) refuse_context_and_mu(record, kind);
  if (kind != Subject::Kind::file) {
    const Variant variant = variant_for(party, kind, record.size(field), options.scheme.hash);
    if (variant != kByHost) return as_way(Parts{static_cast<Limb>(number), variant});
  }
  OwnFields own = own_fields();
  if (party.takes_contexts()) own.context = context_of(record);
  return way_by_host(record.index, number, party, subject_of(record, options), own);
}

Way SignatureWork::way_of(std::size_t item, std::size_t number, const Party& party, const Subject& subject,
                          const OwnFields& own) {
  const Variant variant = variant_for(party, subject.kind, subject.bytes.size(), subject.hash);
  return variant != kByHost ? as_way(Parts{static_cast<Limb>(number), variant})
                            : way_by_host(item, number, party, subject, own);
}

Way SignatureWork::way_by_host(std::size_t item, std::size_t number, const Party& party,
                               const Subject& subject, const OwnFields& own) {
  if (const std::optional<Variant> variant = party.prepare(subject, own, by_host_, item))
    return as_way(Parts{static_cast<Limb>(number), *variant});
  ++computed_[&party.typical_problem()];
  return kNoWay;
}

void SignatureWork::compute(const Routing& routing, const std::function<const Party&(std::size_t)>& party_of,
                            SignatureColumns columns, const Column& results,
                            const std::function<void(std::size_t, std::size_t)>& on_misshapen) {
  columns.subjects.prepared = block_.put(by_host_.subjects);
  if (!by_host_.moduli.empty()) {
    columns.keys = block_.put(by_host_.moduli);
    columns.aux = block_.put(by_host_.exponents);
  }
  for (const auto& [problem, items] : computed_) block_.count_as_computed(*problem, items);
  block_.compute(routing, [&](Way way) {
    const Parts parts = parts_of<Parts>(way);
    Route route = party_of(parts.number).route(block_, parts.variant, columns);
    if (on_misshapen) route.on_remark = std::bind_front(on_misshapen, parts.number);
    return route;
  });
  if (!by_host_.results.empty()) block_.visit(Copying{block_.put(by_host_.results), results});
}

}  // namespace gpucrypt
