// RSA's paddings as a stage of their own. They are constant-time up to their verdict and the message's
// length, which this writes out where a codec would act on them.
#pragma once

#include "kernels/codecs/encryption_padding.hpp"
#include "kernels/stage/program.hpp"

namespace gpucrypt::test {

/// An input is a block, and then an `ImplicitRejection`, whose bytes serve as the other secrets too.
struct PaddingTrial {
  static constexpr int kBlockThreads = 128;
  static constexpr int kBlocksPerSm = 4;
  static constexpr int kBlockBytes = 256;
  static constexpr int kInputBytes = kBlockBytes + sizeof(ImplicitRejection);

  enum class Task { add_oaep, remove_oaep, check_pkcs1, reject_pkcs1 };

  Task task;

  /// The item's number is the length of its message.
  void make_right(ByteSpan input, int item) const {
    const Entropy entropy{};
    RandomBytes random(entropy, item);
    const std::vector<Byte> message(item, 1);
    const ByteSpan block = input.first(kBlockBytes);
    task == Task::remove_oaep
        ? Oaep{Hash::sha256, Hash::sha256}.pad(message, digest_of(Hash::sha256, {}).view(), random, block)
        : pad_pkcs1(message, random, block);
    random.fill(input.subspan(kBlockBytes, 32));
  }

  GC_HD void operator()(const Batch& batch, const Thread& thread) const {
    const ByteSpan block(const_cast<Byte*>(batch.input(thread.index)), kBlockBytes);
    const ByteView secret(block.data() + kBlockBytes, 32);
    const Digest label = digest_of(Hash::sha256, {});
    const Oaep oaep{Hash::sha256, Hash::sha256};
    Limb result = 0;
    if (task == Task::add_oaep) {
      RandomBytes random(*reinterpret_cast<const Entropy*>(secret.data()), thread.index);
      oaep.pad(secret, label.view(), random, block);
    } else if (task == Task::remove_oaep) {
      result = oaep.unpad(block, label.view()).size;
    } else if (task == Task::check_pkcs1) {
      result = has_pkcs1_padding(block, 16).bit();
    } else {
      Digest& key = *reinterpret_cast<Digest*>(block.data() + kBlockBytes);
      key.size = secret.size();
      result = reinterpret_cast<const ImplicitRejection&>(key).unpad(block, secret);
    }
    *as_quads(batch.output(thread.index)) = {{result}};
  }
};

}  // namespace gpucrypt::test
