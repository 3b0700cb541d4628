// paillier_sum, which only the library has: it is no command, since it gives a result for each group and not
// for each record.
#pragma once

#include <deque>

#include "core/command/batch_command.hpp"
#include "core/families/paillier/numbers.hpp"
#include "core/families/paillier/problems.hpp"
#include "core/families/paillier/refresher.hpp"

namespace gpucrypt {

/// One round of a sum. An item is a run of a few terms, and its result is their sum. Or it is a group's
/// total, which gets fresh randomness.
class PaillierSum final : public StatelessOperation {
 public:
  static constexpr std::size_t kMostTerms = 16;

  static constexpr Field kCiphertexts{0, "ciphertexts", Type::integer, Field::Role::main,
                                      kMaxPaillierFieldBits};
  static constexpr Field kGroups{1, "groups", Type::integer, Field::Role::optional, 64};
  /// The run: terms of `term_bytes` each, least significant limb first.
  static constexpr Field kTerms{2, "terms", Type::bytes, Field::Role::hidden};
  static constexpr Field kTotal{3, "total", Type::bytes, Field::Role::hidden};  ///< One such term.
  static constexpr ResultField kResult{"ciphertext", Type::integer};

  PaillierSum(const Key& key, bool refreshes);

  bool refreshes() const { return refreshes_; }

  std::size_t term_bytes() const { return problems_.front().output_bytes(); }
  /// The item's ciphertext. Throws an ItemError.
  LimbView term_of(const Item& item) const { return numbers_.ciphertext(item, kCiphertexts); }

  std::vector<ResultField> results() const override {
    return {kResult.of_width(numbers_.ciphertext_bytes())};
  }
  Secrecy secrecy() const override { return Secrecy::operands; }
  bool has_secret_results() const override { return false; }
  std::vector<const Problem*> problems() const override { return {&problems_.back(), &refresher_.problem()}; }
  std::string identity() const override { return {}; }

  void pack(const Item& item, Packer& packer) const override;
  void finish(const Outcome& outcome, Answers& answers) const override;

 private:
  PaillierNumbers numbers_;
  Refresher refresher_;
  bool refreshes_;
  std::deque<PaillierAddProblem> problems_;  ///< For 2, 4, 8 and 16 terms.
};

/// Its operation is a `PaillierSum`.
BatchCommand paillier_sum_command();

}  // namespace gpucrypt
