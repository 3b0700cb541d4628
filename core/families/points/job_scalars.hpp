// The scalars of a job: one for all items from --scalar or --key, or else each item's own.
#pragma once

#include <bitset>

#include "core/command/batch_command.hpp"
#include "core/families/points/scaled_problems.hpp"
#include "core/parameters/curves/batch_inversion.hpp"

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
  Secrecy secrecy() const { return secrecy_; }

  /// Holds the job's scalar, so only its hash may be stored.
  std::string identity() const;

 private:
  friend class ScalarReader;

  void require_inverses(const Curve& curve) const;

  Integer order_;
  bool inverts_;
  Secrecy secrecy_;
  ScalarSource source_;
};

/// One thread's way to the scalars of items. What it returns is little-endian, and lasts until the next call.
class ScalarReader {
 public:
  /// `job` must outlast it.
  ScalarReader(const JobScalars& job, const Field& field) : job_(job), field_(field) {}

  /// With --invert, `read` needs this to have seen the item's strip, whose scalars share one inversion.
  void preview(const Items& strip);

  /// The item's scalar, inverted if the job asks for that; nothing if the job has its own. Throws an
  /// ItemError.
  ByteView read(const Item& item) {
    if (job_.source_.is_shared()) {
      if (item.gives(field_)) refuse_second_scalar();
      return {};
    }
    const ByteView scalar = bytes_of(item.integer(field_));
    return job_.inverts_ ? inverse_of(item) : scalar;
  }

  /// The same, but one that is longer than usual is reduced. Needs all points to have the curve's order.
  ByteView read_reduced(const Item& item) {
    const ByteView scalar = read(item);
    return is_usual(scalar) ? scalar : reduce(scalar);
  }

  /// Whether `JobScalars::source` has room for it, which is public.
  bool is_usual(ByteView scalar) const {
    Byte excess = 0;
    for (std::size_t i = job_.source_.bits() / 8; i < scalar.size(); ++i) excess |= scalar[i];
    return excess == 0;
  }

 private:
  [[noreturn]] static void refuse_second_scalar();
  ByteView reduce(ByteView scalar);
  ByteView inverse_of(const Item& item) const;
  SecretScalars& modulo_order();

  const JobScalars& job_;
  Field field_;
  std::optional<SecretScalars> modulo_order_;
  SecretScalar last_;

  // Of the strip in hand. An item that has no inverse stands as 1.
  std::optional<BatchInversion> inversion_;
  std::vector<SecretScalar> reduced_, inverses_;
  std::bitset<kStripItems> has_inverse_;
};

}  // namespace gpucrypt
