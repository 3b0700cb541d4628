// The passphrase of encrypted keys, fetched only when one turns up.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "core/plumbing/support/bytes.hpp"

namespace gpucrypt {

class Passphrase {
 public:
  /// Gets a passphrase that is followed in memory by a NUL, and returns true if it fits.
  using Attempt = std::function<bool(std::string_view)>;

  /// `passin` is env:VAR, file:PATH or fd:N, or empty for a prompt. Throws a JobError for anything else.
  explicit Passphrase(std::string passin);
  /// One that the library's caller has given, or has not. Nothing is ever asked on the terminal.
  static Passphrase given(std::optional<std::string_view> text);

  /// Returns once `attempt` has succeeded, or throws a JobError. An earlier passphrase and the empty one are
  /// tried before any is fetched.
  void unlock(const std::string& path, const Attempt& attempt);

 private:
  bool fits(const Attempt& attempt) const;

  std::string passin_;
  bool may_prompt_ = passin_.empty();
  std::optional<SecretBytes> known_;  ///< With its NUL.
};

}  // namespace gpucrypt
