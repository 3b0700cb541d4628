// What the signers and verifiers of Ed25519 and BIP-340 share. They have a problem for each size class, which
// is an item's variant. The host does by itself an item that fits none.
#pragma once

#include <deque>

#include "core/families/signatures/message_problem.hpp"
#include "core/families/signatures/scheme.hpp"
#include "core/parameters/curves/point_bytes.hpp"
#include "kernels/codecs/message_schemes.hpp"

namespace gpucrypt {

/// `Role` is `Signer` or `Verifier`.
template <class Role, class Task>
class MessageParty : public Role {
 public:
  template <class... Settings>
  explicit MessageParty(const CurveKey* key, Settings... settings) {
    for (const std::size_t capacity : Task::kCapacities)
      problems_.emplace_back(key != nullptr ? std::optional(*key) : std::nullopt, capacity, settings...);
  }

  const Problem& typical_problem() const final { return problems_.front(); }

  Variant variant_for(Subject::Kind kind, std::size_t size, Hash /*hash*/) const final {
    static_assert(Task::kCapacities.back() == kLongMessageBytes);
    const auto* const fitting = std::ranges::lower_bound(Task::kCapacities, size);
    if (kind != Subject::Kind::message || fitting == Task::kCapacities.end()) return kByHost;
    return fitting - Task::kCapacities.begin();
  }

 protected:
  /// Hands a message that the host has read to its size class, if it is short.
  std::optional<Variant> pass_on(const std::optional<ByteView>& message, HostColumns& columns,
                                 std::size_t item) const {
    if (!message || message->size() > kShortMessageBytes) return std::nullopt;
    columns.subjects.set(item, *message);
    return variant_for(Subject::Kind::message, message->size(), {});
  }

  const std::optional<CurveKey>& shared_key() const { return problems_.front().shared_key(); }

  std::deque<Task> problems_;
};

template <class Task>
class MessageSchemeSigner : public MessageParty<Signer, Task> {
 public:
  MessageSchemeSigner(const CurveKey* key, const SchemeOptions& options)
      : MessageParty<Signer, Task>(key, options.check) {}

  std::size_t width() const final { return Task::kSignatureBytes; }

 protected:
  Route route_with(Variant variant, const SignatureColumns& columns, Explainer explain) const {
    const Task& problem = this->problems_[variant];
    return {problem,
            MessageSigning{!problem.shared_key(), problem.curve().id == CurveId::secp256k1, order_,
                           problem.message_offset(), columns},
            std::move(explain)};
  }

  /// `sign_here` fills in a signature, and returns false if that fails its check.
  template <class SignHere>
  static void add_signature(HostColumns& columns, std::size_t item, SignHere sign_here) {
    std::array<Byte, Task::kSignatureBytes> signature;
    if (!sign_here(signature))
      throw JobError("a signature failed its check. The hardware may be faulty: run 'gpucrypt selftest'");
    columns.results.set(item, signature);
  }

  GroupOrder order_ = group_order(this->problems_.front().curve().order);
};

template <class Task>
class MessageSchemeVerifier : public MessageParty<Verifier, Task> {
 public:
  explicit MessageSchemeVerifier(const CurveKey* key) : MessageParty<Verifier, Task>(key) {}

 protected:
  Route route_with(Variant variant, const SignatureColumns& columns, ByteView refused_ordinates,
                   Explainer explain) const {
    const Task& problem = this->problems_[variant];
    return {problem,
            MessageVerifying{!problem.shared_key(), refused_ordinates, problem.message_offset(), columns},
            std::move(explain)};
  }

  static void add_verdict(HostColumns& columns, std::size_t item, bool is_valid) {
    columns.results.add(item, 1)[0] = is_valid ? 1 : 0;
  }
};

}  // namespace gpucrypt
