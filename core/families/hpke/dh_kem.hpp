// The arithmetic of DHKEM on one curve (RFC 9180, section 4.1).
#pragma once

#include "core/engine/block.hpp"
#include "core/families/hpke/suite.hpp"
#include "core/families/points/problems.hpp"
#include "core/parameters/keys/curve_key.hpp"

namespace gpucrypt::hpke {

/// The one error for all that can be wrong with a ciphertext.
ItemError failure_to_open();

class DhKem {
 public:
  /// `only_key` is the job's, if it has just one.
  DhKem(const Curve& curve, AeadDirection direction, const CurveKey* only_key);

  std::vector<const Problem*> problems() const { return {sharing_.get(), publishing_.get()}; }

  /// A private key for every item of the block.
  Column draw_keys(Block& block) const;

  /// A column of public keys, of which the host gives each that needs it the one form that HPKE hashes.
  Column public_keys(Block& block, const Field& field) const;

  /// Writes the start of each room of `public_keys`.
  Route publishing(const Column& private_keys, const Column& public_keys) const;
  Route sharing(const Column& private_keys, const Column& encs, const Column& recipients,
                const Column& materials) const;

 private:
  bool is_x25519() const { return sharing_->curve().id == CurveId::x25519; }
  ItemError explain(const Fault& fault, std::string_view field) const;

  AeadDirection direction_;
  GroupOrder order_;
  std::unique_ptr<Problem> publishing_;
  std::unique_ptr<EcMulProblem> sharing_;
};

}  // namespace gpucrypt::hpke
