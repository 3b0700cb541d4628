#include "core/parameters/curves/curve_file.hpp"

#include <fmt/format.h>

#include <map>

#include "core/parameters/curves/curve_checks.hpp"
#include "core/parameters/curves/group_law.hpp"
#include "core/plumbing/files/text_source.hpp"
#include "core/plumbing/support/error.hpp"
#include "core/plumbing/text/characters.hpp"
#include "core/plumbing/text/integer_text.hpp"
#include "core/plumbing/text/json_fault.hpp"
#include "core/plumbing/text/json_members.hpp"

namespace gpucrypt {
namespace {

using Form = Curve::Form;

constexpr int kVersion = 1;
constexpr std::size_t kMaxFileBytes = 64 << 10;
constexpr int kMaxIntegerBits = 1024;

struct FormSyntax {
  std::string_view name;
  Form form;
  const char* first_coefficient;
  const char* second_coefficient;
};

constexpr FormSyntax kForms[] = {{"weierstrass", Form::weierstrass, "a", "b"},
                                 {"montgomery", Form::montgomery, "A", "B"},
                                 {"edwards", Form::edwards, "a", "d"}};

/// The members of the file's object. Reading one removes it, so what is left at the end is unknown.
class Members {
 public:
  explicit Members(std::string_view text) {
    if (!trim(text).starts_with('{')) throw JobError("not a JSON object");
    JsonMembers json;
    if (json.parse_copy(text) != JsonMembers::Fault::none)
      throw JobError("not valid JSON" + locate_json_fault(text).value_or(""));
    for (const JsonMember& member : json.members()) {
      const std::string_view value = json.value_of(member.written).value_or(JsonValue{}).text;
      if (!values_.emplace(member.name, value).second) {
        throw JobError(fmt::format("{}: given twice", member.name));
      }
    }
  }

  bool has(const std::string& name) const { return values_.contains(name); }
  void ignore(const std::string& name) { values_.erase(name); }

  std::string text(const std::string& name) {
    if (!has(name)) throw JobError(name + ": missing");
    return values_.extract(name).mapped();
  }

  Integer natural(const std::string& name) { return parse(text(name), name); }

  /// May be negative, down to -p.
  Integer coefficient(const std::string& name, const Integer& p) {
    const std::string written = text(name);
    const bool negative = written.starts_with('-');
    const Integer size = parse(written.substr(negative ? 1 : 0), name);
    if (size >= p) throw JobError(name + ": not below p");
    return negative ? residue(-size, p) : size;
  }

  void require_all_read() const {
    if (!values_.empty()) throw JobError(values_.begin()->first + ": not a field of this form of curve");
  }

 private:
  static Integer parse(const std::string& written, const std::string& name) {
    return parse_integer(written, kMaxIntegerBits, name);
  }

  std::map<std::string, std::string> values_;
};

const FormSyntax& read_form(Members& members) {
  const std::string name = members.text("form");
  for (const FormSyntax& syntax : kForms) {
    if (syntax.name == name) return syntax;
  }
  throw JobError("form: not one of weierstrass, montgomery, edwards");
}

}  // namespace

Curve parse_curve(std::string_view text) {
  Members members(text);
  if (members.natural("version") != kVersion) {
    throw JobError(fmt::format("version: this gpucrypt reads only version {}", kVersion));
  }
  members.ignore("name");
  members.ignore("comment");

  const FormSyntax& syntax = read_form(members);
  Curve curve{.form = syntax.form, .p = members.natural("p")};
  check_prime(curve.p);
  curve.a = members.coefficient(syntax.first_coefficient, curve.p);
  curve.b = members.coefficient(syntax.second_coefficient, curve.p);
  curve.generator.x = members.coefficient("gx", curve.p);
  if (curve.form != Form::montgomery) curve.generator.y = members.coefficient("gy", curve.p);
  check_equation_and_generator(curve);

  if (members.has("order") || members.has("cofactor")) {
    curve.order = members.natural("order");
    check_order(curve);
  }
  if (members.has("cofactor")) check_cofactor(curve, members.natural("cofactor"));
  members.require_all_read();
  return curve;
}

bool is_curve_path(std::string_view name_or_path) { return contains_any(name_or_path, "./"); }

Curve load_curve(const std::string& name_or_path) {
  if (!is_curve_path(name_or_path)) return named_curve(name_or_path);
  const SecretBytes contents = read_small_file(name_or_path, kMaxFileBytes, "a curve file");
  try {
    Curve curve = parse_curve(as_text(contents));
    curve.name = name_or_path;
    return curve;
  } catch (const std::runtime_error& error) {
    throw JobError(fmt::format("{}: {}", name_or_path, error.what()));
  }
}

}  // namespace gpucrypt
