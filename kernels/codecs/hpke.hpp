// The codecs of HPKE (RFC 9180).
//
// A KEM leaves an item's *material* in a column: its secret, and on a curve then `enc` and the recipient's
// public key, which the shared secret depends on too.
#pragma once

#include "kernels/codecs/points.hpp"
#include "kernels/hash/hasher.hpp"
#include "kernels/hpke/stages.hpp"

namespace gpucrypt::hpke {

/// The sender multiplies the recipient's key, which may be the problem's own, and the recipient `enc`. Its
/// `secrets` are materials.
struct DhSharing : Agreeing {
  bool seals;
  Column encs;
  Column recipients;

  GC_HD void pack(Item& item, ByteSpan input) const {
    const bool has_point = input.size() > layout.packed_bytes();
    has_point ? Agreeing::pack(item, input) : order.pack_private_key(item, private_keys, input);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    Agreeing::finish(item, outcome);
    if (item.failed()) return;
    const std::size_t key_bytes = layout.exchanged_bytes(false);
    const ByteSpan context =
        secrets.make(item.index, layout.field_bytes() + 2 * key_bytes).last(2 * key_bytes);
    copy_to(recipients[item.index], copy_to(encs.room(item.index).first(key_bytes), context.data()));
    // X25519 has other spellings of a key, but its owner hashes the reduced one.
    if (seals && layout.form() == CurveForm::montgomery)
      layout.exchange(outcome.input.last(layout.packed_bytes()), false, context.last(key_bytes));
  }
};

/// What a message is bound to, besides its key.
struct Binding {
  Hash hash;
  Label info_label;
  Digest usual_info;  ///< The hash for items without one.

  GC_HD_NOINLINE Digest hash_of(ByteView info) const {
    return Hmac(hash, {}).update(info_label.view()).update(info).finish();
  }
};

struct MessageCodec {
  Binding binding;
  Limb secret_bytes;
  Limb enc_bytes;
  Column materials;
  Column infos;
  Column aads;
  Column plaintexts;
  Column ciphertexts;

  /// The host has chosen a problem with room for all items.
  GC_HD void pack_message(Item& item, ByteView message, ByteSpan input) const {
    Particulars& particulars = Layout::particulars(input);
    const ByteView material = materials[item.index];
    copy_to(material.first(secret_bytes), input.data());
    copy_to(material.subspan(secret_bytes), particulars.kem_context);
    if (item.has(infos)) {
      copy_to(binding.hash_of(item.bytes(infos)).view(), particulars.info_hash);
    } else {
      copy_to(binding.usual_info.view(), particulars.info_hash);
    }

    ByteView aad;
    if (item.has(aads)) aad = item.bytes(aads);
    GC_VERIFY(Layout::padded(message.size()) + aad.size() <= input.size() - Layout::kFrameBytes);
    particulars.message_bytes = static_cast<Limb>(message.size());
    particulars.aad_bytes = static_cast<Limb>(aad.size());
    copy_to(message, Layout::message(input).data());
    copy_to(aad, Layout::aad(input).data());
  }

  GC_HD static ByteView result_of(const Outcome& outcome) {
    return outcome.output.first(Layout::particulars(outcome.input).message_bytes);
  }
};

/// A ciphertext's room starts with its `enc` already.
struct Sealing : MessageCodec {
  Column texts;

  GC_HD void pack(Item& item, ByteSpan input) const {
    pack_message(item, item.bytes(item.has(texts) ? texts : plaintexts), input);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    const ByteView sealed = result_of(outcome);
    const ByteSpan ciphertext = ciphertexts.make(item.index, enc_bytes + sealed.size() + kAeadTagBytes);
    copy_to(outcome.output.last(kAeadTagBytes), copy_to(sealed, &ciphertext[enc_bytes]));
  }
};

/// The host has refused each ciphertext that lacks room for `enc` and a tag.
struct Opening : MessageCodec {
  Limb expected_length;  ///< Zero for any.

  GC_HD void pack(Item& item, ByteSpan input) const {
    const ByteView sealed = ciphertexts[item.index].subspan(enc_bytes);
    pack_message(item, sealed.first(sealed.size() - kAeadTagBytes), input);
    copy_to(sealed.last(kAeadTagBytes), Layout::particulars(input).tag);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    if (outcome.status != Status::ok) return item.refuse(Reason::wrong_padding, ciphertexts.slot);
    const ByteView plaintext = result_of(outcome);
    if (expected_length != 0 && plaintext.size() != expected_length)
      return item.refuse(Reason::wrong_length, Fault::kResult);
    plaintexts.set(item.index, plaintext);
  }
};

}  // namespace gpucrypt::hpke
