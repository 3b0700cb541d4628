// The scalars of a job: one for all items from --scalar or --key, or else each item's own.
#pragma once

#include "core/command/batch_command.hpp"
#include "core/families/points/scaled_problems.hpp"

namespace gpucrypt {

/// --scalar, --key and --passin.
std::vector<Option> job_scalar_options();

/// The one key of --key, if that is given. Throws a JobError for one that has no scalar to multiply by, or if
/// `curve` names a group that has no keys.
std::optional<Key> chosen_scalar_key(const Arguments& arguments, std::string_view curve);

class JobScalars {
 public:
  /// Also follows --invert. Throws a JobError.
  JobScalars(const Arguments& arguments, const std::optional<Key>& key, const Curve& curve);

  /// Shared, or else for items with a scalar of the usual length.
  const ScalarSource& source() const { return source_; }
  bool inverts_each() const { return inverts_ && !source_.is_shared(); }
  Secrecy secrecy() const { return secrecy_; }

  /// Holds the job's scalar, so only its hash may be stored.
  std::string identity() const;

  /// What becomes of a scalar that `source` has no room for. Reducing needs all points to have the order.
  enum class Long { kept, reduced };
  /// The items' scalars, inverted if the job asks for that. If it has its own, it fails the items that give
  /// one.
  Column of_items(Block& block, const Field& field, Long long_ones) const;

 private:
  void require_inverses(const Curve& curve) const;
  Column inverses(Block& block, const Field& field) const;

  Integer order_;
  bool inverts_;
  Secrecy secrecy_;
  ScalarSource source_;
};

}  // namespace gpucrypt
