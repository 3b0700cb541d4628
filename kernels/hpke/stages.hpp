// All of HPKE that follows the KEM's arithmetic, with a message to a thread.
#pragma once

#include "kernels/hpke/schedule.hpp"
#include "kernels/stage/batch.hpp"

namespace gpucrypt::hpke {

/// The status of a message whose tag is wrong.
inline constexpr Status kForged = Status::first_of_task;

/// The public end of an input.
struct alignas(16) Particulars {
  Byte tag[kAeadTagBytes];  ///< To open.
  Byte info_hash[64];
  Byte kem_context[200];  ///< `enc`, and then the recipient's public key.
  Limb message_bytes;
  Limb aad_bytes;
};

/// An input is the KEM's secret, a *body*, and the particulars. The body is the message and then the
/// associated data, each with zeros to the end of its last block. An output is the message, zeros to the
/// length of a body, and room for a tag, which only sealing fills.
struct Layout {
  static constexpr std::size_t kSecretRoom = 48;
  static constexpr std::size_t kFrameBytes = kSecretRoom + sizeof(Particulars);

  GC_HD static std::size_t padded(std::size_t size) { return round_up(size, kAeadBlockBytes); }

  GC_HD static const Particulars& particulars(ByteView input) {
    return *reinterpret_cast<const Particulars*>(input.last(sizeof(Particulars)).data());
  }
  GC_HD static Particulars& particulars(ByteSpan input) {
    return const_cast<Particulars&>(particulars(ByteView(input)));
  }

  // These need the lengths to be in place.

  template <class Bytes>
  GC_HD static Bytes message(Bytes input) {
    return input.subspan(kSecretRoom, particulars(input).message_bytes);
  }
  template <class Bytes>
  GC_HD static Bytes aad(Bytes input) {
    return input.subspan(kSecretRoom + padded(message(input).size()), particulars(input).aad_bytes);
  }
};

/// Its constants are a Schedule.
template <class Cipher>
struct Crypt {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;

  AeadDirection direction;

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const Schedule& schedule = batch.constants<Schedule>(thread.index);
    const ByteView input(batch.input(thread.index), batch.input_bytes);
    const ByteSpan output(batch.output(thread.index), batch.output_bytes);
    const Particulars& particulars = Layout::particulars(input);
    GC_VERIFY(Layout::padded(particulars.message_bytes) + particulars.aad_bytes <=
              input.size() - Layout::kFrameBytes);

    AeadKey key = schedule.derive(input.data(), particulars.kem_context, particulars.info_hash);
    const AeadBlock tag =
        run_aead<Cipher>(key, direction, Layout::aad(input), Layout::message(input), output.data());
    wipe(key);
    fill_with(output.subspan(Layout::padded(particulars.message_bytes)), 0);

    if (direction == AeadDirection::seal) {
      store(as_quads(output.last(kAeadTagBytes).data()), tag);
      batch.statuses[thread.index] = Status::ok;
    } else {
      const Mask is_right = equal(tag, load<4>(as_quads(particulars.tag)));
      batch.statuses[thread.index] = static_cast<Status>(select(is_right, Limb(Status::ok), Limb(kForged)));
    }
  }
};

}  // namespace gpucrypt::hpke
