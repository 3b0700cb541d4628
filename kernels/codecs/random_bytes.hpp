// Fresh randomness for one item: the ChaCha20 stream of its index, under a key that is drawn for each codec.
#pragma once

#include "kernels/hash/chacha.hpp"
#include "kernels/stage/batch.hpp"
#include "kernels/target/bytes.hpp"

namespace gpucrypt {

class RandomBytes {
 public:
  GC_HD RandomBytes(const Entropy& entropy, std::size_t item)
      : entropy_(entropy), item_(static_cast<Limb>(item)) {}

  GC_HD_NOINLINE void fill(ByteSpan bytes) {
    while (!bytes.empty()) {
      Uint<16> block = chacha20_block(entropy_.limbs, blocks_++, item_);
      const std::size_t count = bytes.size() < sizeof block ? bytes.size() : sizeof block;
      copy_to({reinterpret_cast<const Byte*>(&block), count}, bytes.data());
      wipe(block);
      bytes = bytes.subspan(count);
    }
  }

 private:
  const Entropy& entropy_;
  Limb item_;
  Limb blocks_ = 0;
};

}  // namespace gpucrypt
