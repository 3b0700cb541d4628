#include "core/families/hpke/sealer.hpp"

#include <fmt/format.h>

#include "core/engine/operation.hpp"

namespace gpucrypt::hpke {

std::size_t Sealer::room_for(std::size_t longest) const {
  return greatest_width(recipients().kems(), std::mem_fn(&KemType::overhead)) + longest;
}

void Sealer::seal(Block& block, const Routing& routing, const Column& plaintexts, const Column& texts,
                  std::size_t longest, const std::function<std::size_t(std::size_t)>& size_of) const {
  const auto room_of = [&](std::size_t item) {
    return recipients().kem_of(routing[item])->overhead() + size_of(item);
  };
  const Column ciphertexts =
      block.result(0, room_for(longest), size_of ? room_of : decltype(std::function(room_of))());
  Column encs = ciphertexts;
  if (!encs.varies()) encs.width = static_cast<Limb>(recipients().kems()[0]->enc_bytes);
  const Column materials = recipients().encapsulate(block, routing, encs);

  block.compute(routing, [&](Way way) {
    Sealing codec{codec_for(block, way, materials), texts};
    codec.plaintexts = plaintexts;
    codec.ciphertexts = ciphertexts;
    return Route(problem_for(block, way, longest), codec, {});
  });
}

void Sealer::seal_on_host(Block& block, const Routing& routing, std::size_t longest,
                          const PlaintextSource& plaintext_of) const {
  const Column on_device = block.make_column(
      block.size(), greatest_width(recipients().kems(), std::mem_fn(&KemType::enc_bytes)), true);
  OnHost host(*this, block, routing, recipients().encapsulate(block, routing, on_device));
  const Column encs = block.to_host(on_device, block.size());

  ColumnBuilder& ciphertexts = block.builder();
  block.for_each_record([&](const Record& record) {
    const ByteView plaintext = plaintext_of(record);
    if (plaintext.size() > kMostPlaintextBytes) {
      throw ItemError(
          ErrorCode::bad_length,
          fmt::format("plaintext: {} bytes, but a message has at most {} MiB; seal a key for it instead",
                      plaintext.size(), kMostPlaintextBytes / kMebibyte));
    }
    const MessageContext context = host.context_of(record);
    const ByteView enc = encs.room(record.index).first(recipients().kem_of(routing[record.index])->enc_bytes);
    Byte* const sealed =
        copy_to(enc, ciphertexts.add(record.index, enc.size() + plaintext.size() + kAeadTagBytes).data());
    host.cipher_of(record).seal(context, plaintext, sealed, sealed + plaintext.size());
  });
  give(block, ciphertexts, room_for(longest));
}

}  // namespace gpucrypt::hpke
