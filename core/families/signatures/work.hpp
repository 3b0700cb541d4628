// The signatures of one block: which way each item goes, and what the host does for those that need it.
#pragma once

#include "core/families/signatures/fields.hpp"
#include "core/families/signatures/keys.hpp"

namespace gpucrypt {

class SignatureWork {
 public:
  explicit SignatureWork(Block& block);

  /// True if items that have the same fields go the same way, and need nothing of the host.
  bool are_alike(const Party& party, const SignatureOptions& options) const;

  /// The same for the items of each key, unless the keys are so many that asking the items is quicker.
  template <class Role>
  bool are_alike(const std::vector<std::unique_ptr<Role>>& parties, const SignatureKeys& keys) const {
    bool all = parties.size() <= block_.size();
    for (std::size_t key = 0; key < parties.size() && all; ++key)
      all = are_alike(*parties[key], keys.options(key));
    return all;
  }

  // In these, `number` tells `party` from the job's others. They throw an ItemError.

  /// `own_fields` is called only if the host needs them.
  Way way_of(const Record& record, std::size_t number, const Party& party, const SignatureOptions& options,
             const std::function<OwnFields()>& own_fields);
  /// For a subject that the host has made.
  Way way_of(std::size_t item, std::size_t number, const Party& party, const Subject& subject,
             const OwnFields& own);

  /// `results` are the signatures or the verdicts among `columns`. `on_misshapen` may be empty, and hears of
  /// a signature that has not even the right form.
  void compute(const Routing& routing, const std::function<const Party&(std::size_t number)>& party_of,
               SignatureColumns columns, const Column& results,
               const std::function<void(std::size_t number, std::size_t size)>& on_misshapen = {});

 private:
  struct Parts {
    Limb number;
    Variant variant;
  };

  /// `kByHost` if the host must prepare the subject.
  Variant variant_for(const Party& party, Subject::Kind kind, std::size_t size, Hash hash) const;
  Way way_by_host(std::size_t item, std::size_t number, const Party& party, const Subject& subject,
                  const OwnFields& own);

  Block& block_;
  std::size_t longest_on_device_;
  HostColumns by_host_;
  std::map<const Problem*, std::size_t> computed_;  ///< By the host, in the place of these.
};

}  // namespace gpucrypt
