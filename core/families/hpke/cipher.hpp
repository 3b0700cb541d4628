// What sealing and opening share, from which HPKE's commands and `rewrap` are made. All threads may share it.
//
// A GPU's thread is slow at a long message. So where a block has one, only the KEM's arithmetic is the
// device's, and the host does the rest for all of that block.
#pragma once

#include <deque>

#include "core/families/hpke/library.hpp"
#include "core/families/hpke/recipients.hpp"

namespace gpucrypt::hpke {

/// --kdf and --aead, or with `to-` those of rewrap's new side.
std::vector<Option> suite_options(bool of_new_side = false);

struct Settings {
  /// Reads those options, each with `prefix` before its name.
  Settings(const Arguments& arguments, std::string_view prefix, SecretBytes its_usual_info,
           const Field* its_info = nullptr, const Field* its_aad = nullptr);

  Kdf kdf;
  Aead aead;
  SecretBytes usual_info;
  // Records may give these, unless they are null.
  const Field* info;
  const Field* aad;
};

/// The plaintext of an item on the host, which lasts until the next is asked for. Throws an ItemError.
using PlaintextSource = std::function<ByteView(const Record&)>;

class Cipher {
 public:
  const Recipients& recipients() const { return recipients_; }
  std::vector<const Problem*> problems() const;

  /// For plaintexts of that length. Zero without one, or if it depends on the key.
  std::size_t ciphertext_width(std::optional<std::size_t> plaintext_bytes) const;
  /// True if the device can take a block whose plaintexts have up to `longest` bytes.
  bool suits_device(const Block& block, std::size_t longest) const;

  /// Makes what the host has computed the block's first result, of up to `room` bytes each.
  static void give(Block& block, ColumnBuilder& values, std::size_t room);

 protected:
  Cipher(Recipients recipients, Settings settings, AeadDirection direction);

  const CipherProblem& problem_for(const Block& block, Way way, std::size_t longest) const;
  MessageCodec codec_for(Block& block, Way way, const Column& materials) const;

  /// What a block needs on the host.
  class OnHost {
   public:
    /// Waits for the `materials`.
    OnHost(const Cipher& owner, Block& block, const Routing& routing, const Column& materials);

    /// It lasts until the next is asked for. Throws an ItemError.
    MessageContext context_of(const Record& record);
    HostCipher& cipher_of(const Record& record);

   private:
    const Cipher& owner_;
    const Routing& routing_;
    Column materials_;
    Digest info_hash_{};
    std::map<const KemType*, HostCipher> ciphers_;
  };

 private:
  struct OfKem {
    Binding binding;
    std::deque<CipherProblem> problems;  ///< By rising length.
  };

  const OfKem& of_way(Way way) const { return by_kem_.at(recipients_.kem_of(way)); }
  std::size_t body_bytes(const Block& block, std::size_t longest) const;

  Recipients recipients_;
  Settings settings_;
  std::map<const KemType*, OfKem> by_kem_;
};

}  // namespace gpucrypt::hpke
