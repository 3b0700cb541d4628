// The codecs of RSA's encryption and signatures.
#pragma once

#include "kernels/codecs/encryption_padding.hpp"
#include "kernels/codecs/signature_columns.hpp"
#include "kernels/codecs/signature_padding.hpp"

namespace gpucrypt {

/// Where an item's big-endian block lies in its input and output. Under a job's key those end with it. Under
/// an item's own they are a modular power's, which is little-endian.
struct RsaFrame {
  Column moduli;     ///< Big-endian, without leading zeros.
  Column exponents;  ///< Only for the items that need theirs in the input.
  bool is_power = false;
  std::size_t base_start = 0;
  std::size_t modulus_start = 0;

  GC_HD ByteView modulus(const Item& item) const { return moduli[item.index]; }
  GC_HD bool is_reduced(const Item& item, ByteView number) const {
    return big_endian(number).is_below(big_endian(modulus(item)));
  }

  GC_HD ByteSpan block_in(const Item& item, ByteSpan input) const {
    return is_power ? input.subspan(base_start, modulus(item).size()) : input.last(modulus(item).size());
  }

  /// Once the block is written.
  GC_HD void close(const Item& item, ByteSpan input) const {
    if (!is_power) return;
    reverse_bytes(block_in(item, input));
    copy_reversed(modulus(item), input.data() + modulus_start);
    if (item.has(exponents)) copy_reversed(exponents[item.index], input.data());
  }

  /// Call it once.
  GC_HD ByteSpan open(const Item& item, ByteSpan output) const {
    if (!is_power) return output.last(modulus(item).size());
    reverse_bytes(output.first(modulus(item).size()));
    return output.first(modulus(item).size());
  }
};

struct CipherPadding {
  RsaPadding kind;
  Oaep oaep;
  Column labels;
  Digest usual_label;  ///< The digest for items without one.

  GC_HD std::size_t overhead() const {
    if (kind == RsaPadding::none) return 0;
    return kind == RsaPadding::oaep ? oaep.overhead() : std::size_t{kPkcs1Overhead};
  }

  GC_HD void check_label(Item& item) const {
    if (item.has(labels) && !item.bytes(labels).empty() && kind != RsaPadding::oaep)
      item.refuse(Reason::wrong_form, labels.slot);
  }

  GC_HD Digest label_digest(Item& item) const {
    if (!item.has(labels)) return usual_label;
    return digest_of(oaep.hash, item.bytes(labels));
  }
};

struct RsaEncrypting {
  RsaFrame frame;
  CipherPadding padding;
  Entropy entropy;
  Column plaintexts;
  Column texts;
  Column ciphertexts;

  GC_HD void pack(Item& item, ByteSpan input) const {
    const Column& messages = item.has(texts) ? texts : plaintexts;
    const ByteView message = item.bytes(messages);
    const ByteSpan block = frame.block_in(item, input);
    const bool is_padded = padding.kind != RsaPadding::none;
    if (is_padded ? message.size() > block.size() - padding.overhead() : message.size() != block.size())
      item.refuse(Reason::wrong_length, messages.slot, message.size());
    if (!is_padded && !frame.is_reduced(item, message)) item.refuse(Reason::too_large, messages.slot);
    padding.check_label(item);
    if (item.failed()) return;

    RandomBytes random(entropy, item.index);
    switch (padding.kind) {
      case RsaPadding::oaep:
        padding.oaep.pad(message, padding.label_digest(item).view(), random, block);
        break;
      case RsaPadding::pkcs1: pad_pkcs1(message, random, block); break;
      case RsaPadding::none: copy_to(message, block.data()); break;
    }
    frame.close(item, input);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    ciphertexts.set(item.index, frame.open(item, outcome.output));
  }
};

struct RsaDecrypting {
  RsaFrame frame;
  CipherPadding padding;
  Limb expected_length;  ///< Zero for any.
  Column ciphertexts;
  Column plaintexts;

  GC_HD void pack(Item& item, ByteSpan input) const {
    // A number may have lost its leading zeros, but not many. Only OAEP would notice a cut by itself.
    constexpr std::size_t kMostLostZeros = 4;
    const ByteSpan block = frame.block_in(item, input);
    ByteView ciphertext = item.bytes(ciphertexts);
    if (ciphertext.size() == block.size() + 1 && ciphertext[0] == 0) ciphertext = ciphertext.subspan(1);
    const bool is_cut =
        padding.kind == RsaPadding::pkcs1 && ciphertext.size() + kMostLostZeros < block.size();
    if (ciphertext.empty() || is_cut || ciphertext.size() > block.size())
      return item.refuse(Reason::wrong_length, ciphertexts.slot, ciphertext.size());
    copy_to(ciphertext, block.last(ciphertext.size()).data());
    if (!big_endian(block).is_below_vartime(big_endian(frame.modulus(item))))
      item.refuse(Reason::too_large, ciphertexts.slot);
    padding.check_label(item);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    const ByteSpan block = frame.open(item, outcome.output);
    auto size = static_cast<Limb>(block.size());
    if (padding.kind == RsaPadding::pkcs1) {
      // A length that can fail shows bad padding anyway, so a substitute would hide nothing, and might pass.
      size = select(has_pkcs1_padding(block, expected_length), expected_length, 0);
    } else if (padding.kind == RsaPadding::oaep) {
      const Unpadded message = padding.oaep.unpad(block, padding.label_digest(item).view());
      if (!message.valid.reveal()) return item.refuse(Reason::wrong_padding, ciphertexts.slot);
      size = message.size;
    }
    if (expected_length != 0 && size != expected_length)
      return item.refuse(Reason::wrong_length, Fault::kResult);
    plaintexts.set(item.index, block.last(size));
  }
};

/// For PKCS#1 padding without an expected length.
struct RsaDecryptingOrRejecting : RsaDecrypting {
  ImplicitRejection rejection;

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    const ByteSpan block = frame.open(item, outcome.output);
    plaintexts.set(item.index, block.last(rejection.unpad(block, outcome.input.last(block.size()))));
  }
};

struct SignaturePadding {
  Hash hash;
  Pkcs1Signature pkcs1;
  bool is_pss;
  Pss pss;
  int least_salt;  ///< A signer takes just this.
  int most_salt;
};

struct RsaSigning {
  RsaFrame frame;
  SignaturePadding padding;
  Entropy entropy;
  SignatureColumns columns;

  GC_HD void pack(Item& item, ByteSpan input) const {
    const Digest digest = columns.subjects.digest(item, padding.hash);
    if (!padding.is_pss) return padding.pkcs1.encode(digest.view(), frame.block_in(item, input));
    RandomBytes random(entropy, item.index);
    padding.pss.encode(digest.view(), padding.least_salt, random, frame.block_in(item, input));
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    columns.signatures.set(item.index, frame.open(item, outcome.output));
  }
};

/// A signature that cannot be right goes on as zero, whose power encodes nothing.
struct RsaVerifying {
  RsaFrame frame;
  SignaturePadding padding;
  SignatureColumns columns;

  GC_HD void pack(Item& item, ByteSpan input) const {
    const ByteView signature = item.bytes(columns.signatures);
    columns.subjects.check(item, padding.hash);
    if (item.failed()) return;
    if (signature.size() != frame.modulus(item).size()) {
      item.remark_on(signature);
    } else if (big_endian(signature).is_below_vartime(big_endian(frame.modulus(item)))) {
      copy_to(signature, frame.block_in(item, input).data());
    }
    frame.close(item, input);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    const ByteSpan block = frame.open(item, outcome.output);
    const Digest digest = columns.subjects.digest(item, padding.hash);
    bool is_valid = false;
    if (padding.is_pss) {
      const int salt = padding.pss.find_salt(digest.view(), block);
      is_valid = padding.least_salt <= salt && salt <= padding.most_salt;
    } else {
      is_valid = padding.pkcs1.is_encoding(digest.view(), block);
    }
    columns.verdicts.set_byte(item.index, is_valid ? 1 : 0);
  }
};

}  // namespace gpucrypt
