// The options that a command was given, from flags or from a job file.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gpucrypt::cli {

/// Options are named by their long flag without the dashes. `apply_option_rules` checks their choices.
class Arguments {
 public:
  using Values = std::map<std::string, std::vector<std::string>, std::less<>>;

  void add(std::string_view name, std::string value);
  void set_fallback(std::string_view name, std::string_view value);

  /// True if the user gave the option or flag.
  bool has(std::string_view name) const { return given_.contains(name); }

  /// The value given, else the option's default, else "".
  std::string text(std::string_view name) const;

  std::vector<std::string> all(std::string_view name) const;

  /// Empty if there is neither a value nor a default. Throws a JobError outside `least` to `most`.
  std::optional<long> number(std::string_view name, long least, long most) const;

  const Values& given() const { return given_; }

 private:
  Values given_;
  std::map<std::string, std::string, std::less<>> fallbacks_;
};

}  // namespace gpucrypt::cli
