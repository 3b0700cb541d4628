// What the signers and verifiers of Ed25519 and BIP-340 share. They have a problem for each size class. A
// record that fits none is done by the host as it is packed, and has its result as its note.
#pragma once

#include <deque>

#include "core/families/signatures/message_problem.hpp"
#include "core/families/signatures/scheme.hpp"

namespace gpucrypt {

/// The smallest size class that holds the message, or null.
template <class SizeClass>
const SizeClass* class_for(const std::deque<SizeClass>& classes, const std::optional<ByteView>& message) {
  for (const SizeClass& size_class : classes) {
    if (message && message->size() <= size_class.capacity()) return &size_class;
  }
  return nullptr;
}

template <class Task>
class MessageSchemeSigner : public Signer {
 public:
  MessageSchemeSigner(const CurveKey* key, const SchemeOptions& options) {
    for (const std::size_t capacity : Task::kCapacities)
      problems_.emplace_back(key != nullptr ? std::optional(*key) : std::nullopt, capacity, options.check);
  }

  const Problem& typical_problem() const final { return problems_.front(); }
  std::size_t width() const final { return Task::kSignatureBytes; }

  void finish(const Outcome& outcome, Buffer& signature) const final {
    signature.append(outcome.problem != nullptr ? ByteView(outcome.output) : outcome.note);
  }

 protected:
  /// `sign_here` fills in a signature, and returns false if that fails its check.
  template <class SignHere>
  void add_signature(Packer& packer, SignHere sign_here) const {
    std::array<Byte, Task::kSignatureBytes> signature;
    if (!sign_here(signature))
      throw JobError("a signature failed its check. The hardware may be faulty: run 'gpucrypt selftest'");
    packer.add_note(signature);
    packer.count_as_computed(problems_.front());
  }

  std::deque<Task> problems_;
};

template <class Task>
class MessageSchemeVerifier : public Verifier {
 public:
  explicit MessageSchemeVerifier(const CurveKey* key) {
    for (const std::size_t capacity : Task::kCapacities)
      problems_.emplace_back(key != nullptr ? std::optional(*key) : std::nullopt, capacity);
  }

  const Problem& typical_problem() const final { return problems_.front(); }

  bool is_valid(const Outcome& outcome) const final {
    return outcome.problem != nullptr ? verdict_of(outcome) : outcome.note[0] == 1;
  }

 protected:
  /// Calls `verify_here` for a message that no kernel takes, or a signature of the wrong length. Returns what
  /// `pack` does.
  template <class VerifyHere>
  bool add(const std::optional<ByteView>& message, ByteView signature, ByteView public_key, Packer& packer,
           VerifyHere verify_here) const {
    const Task* problem = class_for(problems_, message);
    if (problem == nullptr || signature.size() != Task::kSignatureBytes) {
      packer.add_note(std::array<Byte, 1>{verify_here()});
      if (problem == nullptr) packer.count_as_computed(problems_.front());
      return signature.size() == Task::kSignatureBytes;
    }
    const ByteSpan input = packer.add_item(*problem);
    copy_to(signature, input.data());
    if (!problem->shared_key()) copy_to(public_key, Task::key_of(input).data());
    problem->put_message(*message, input);
    return true;
  }

  std::deque<Task> problems_;
};

}  // namespace gpucrypt
