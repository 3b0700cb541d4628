// The options that a command was given: as text by flags or a job file, or as values by the library's caller.
#pragma once

#include <map>
#include <memory>

#include "core/batch/field.hpp"
#include "core/command/option.hpp"
#include "core/parameters/keys/key_ring.hpp"
#include "core/plumbing/support/integer.hpp"

namespace gpucrypt {

/// Options are named by their long flag without the dashes. The getters throw a JobError for a bad value.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  void add(std::string_view name, std::string value);
  void remove(std::string_view name) { given_.erase(std::string(name)); }
  /// An integer is big-endian.
  void set_bytes(std::string_view name, ByteView value);
  void set_keys(std::string_view name, std::shared_ptr<const KeyRing> keys);

  /// Sets the defaults of `options`, and throws a JobError for a value outside its choices.
  void apply_rules(std::span<const Option> options);
  /// After that, for a job whose results are binary records.
  void use_binary_fallbacks(std::span<const Option> options);

  /// Of a command's results, those that the caller can take; `results` must outlast this. None means all.
  void limit_results(std::span<const ResultField> results) { wanted_ = results; }
  bool wants(const ResultField& result) const;

  /// True if the user gave the option or flag.
  bool has(std::string_view name) const {
    return given_.contains(name) || bytes_.contains(name) || keys_.contains(name);
  }

  /// The value given, else the option's default, else "".
  std::string text(std::string_view name) const;
  std::optional<std::string> text_if_given(std::string_view name) const;
  std::vector<std::string> all(std::string_view name) const;
  /// Empty if there is neither a value nor a default.
  std::optional<long> number(std::string_view name, long least, long most) const;
  /// Empty bytes if it is absent.
  SecretBytes bytes(std::string_view name, Type type) const;
  std::optional<Integer> integer(std::string_view name, int max_bits) const;
  /// Also throws if there are none.
  KeyRing keys(std::string_view name = "key") const;

  /// --encoding, or its default.
  Encoding encoding() const;

  /// Those that were given as text.
  const Values& given() const { return given_; }

 private:
  Values given_;
  std::map<std::string, std::string, std::less<>> fallbacks_;
  std::map<std::string, SecretBytes, std::less<>> bytes_;
  std::map<std::string, std::shared_ptr<const KeyRing>, std::less<>> keys_;
  std::span<const ResultField> wanted_;
};

}  // namespace gpucrypt
