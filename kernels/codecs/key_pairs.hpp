// The codecs of public-key and keygen on curves, and the drawing of private keys.
#pragma once

#include "kernels/codecs/address_result.hpp"
#include "kernels/codecs/point_layout.hpp"
#include "kernels/codecs/random_bytes.hpp"
#include "kernels/signature/address.hpp"
#include "kernels/stage/codec.hpp"
#include "kernels/target/declassify.hpp"

namespace gpucrypt {

/// Fills a column with uniform bytes or, given an order, with uniform big-endian numbers from 1 to below it.
struct DrawingPrivateKeys {
  Entropy entropy;
  GroupOrder order;  ///< Of size zero for plain bytes.
  Column keys;

  GC_HD void operator()(Item& item) const {
    const ByteSpan key = keys.room(item.index);
    RandomBytes random(entropy, item.index);
    if (order.size == 0) return random.fill(key);
    // At least half of all tries fit, and those that do not say nothing of the one that does.
    Limb top_mask = order.bytes[order.size - 1];
    for (int shift = 1; shift < 8; shift *= 2) top_mask |= top_mask >> shift;
    do {
      random.fill(key);
      key[0] &= top_mask;
    } while (declassify(~Mask::from_bit(big_endian(key).is_below(order.number())) |
                        Mask::from_bit(big_endian(key).is_zero())));
  }
};

/// For a `RawKeyProblem`.
struct DerivingRawKeys {
  Column private_keys;
  Column public_keys;
  bool clamps;

  GC_HD void pack(Item& item, ByteSpan input) const {
    copy_to(item.bytes(private_keys, input.size()), input.data());
    if (clamps) clamp_25519(input);
  }

  GC_HD void finish(Item& item, const Outcome& outcome) const { public_keys.set(item.index, outcome.output); }
};

enum class PublicKeyForm { uncompressed, compressed, x_only, address_text, address_bytes };

/// For multiples of a Weierstrass curve's generator.
struct DerivingPoints {
  PointLayout layout;
  GroupOrder order;
  PublicKeyForm form;
  Column private_keys;
  Column results;

  GC_HD void pack(Item& item, ByteSpan input) const { order.pack_private_key(item, private_keys, input); }

  GC_HD void finish(Item& item, const Outcome& outcome) const {
    if (outcome.status != Status::ok) return item.refuse(Reason::bad_private_key, private_keys.slot);
    if (form == PublicKeyForm::x_only)
      return results.set_integer(item.index, layout.coordinate(outcome.output, 0), layout.field_bytes());
    if (form == PublicKeyForm::address_text || form == PublicKeyForm::address_bytes)
      return set_address_of(item, outcome.output);
    layout.exchange(outcome.output, form == PublicKeyForm::compressed, results.room(item.index));
  }

  GC_HD_NOINLINE void set_address_of(Item& item, ByteView coordinates) const {
    Uint<8> point[2];
    std::memcpy(point, __builtin_assume_aligned(coordinates.data(), sizeof(Quad)), sizeof point);
    const Address address = address_of(point[0], point[1]);
    set_address(results, item.index, {reinterpret_cast<const Byte*>(&address), sizeof address},
                form == PublicKeyForm::address_text);
  }
};

}  // namespace gpucrypt
